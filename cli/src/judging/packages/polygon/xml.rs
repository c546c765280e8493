//! Finding things in `problem.xml`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use roxmltree::Node;

/// The first element that this path of tags leads to.
pub fn below<'a, 'x>(node: Node<'a, 'x>, tags: &[&str]) -> Option<Node<'a, 'x>> {
    (tags.iter()).try_fold(node, |node, tag| {
        node.children().find(|child| child.has_tag_name(*tag))
    })
}

/// The elements with this tag, at any depth.
pub fn named<'a, 'x>(node: Node<'a, 'x>, tag: &str) -> impl Iterator<Item = Node<'a, 'x>> {
    node.descendants()
        .filter(move |node| node.has_tag_name(tag))
}

pub fn text<'a>(node: Node<'a, '_>, tag: &str) -> Option<&'a str> {
    below(node, &[tag]).map(|child| child.text().unwrap_or_default().trim())
}

pub fn number(node: Node, tag: &str) -> Result<Option<u64>> {
    let number = text(node, tag).map(str::parse).transpose();
    number.with_context(|| format!("<{tag}> must be a whole number"))
}

pub fn source(program: Node, root: &Path) -> Option<PathBuf> {
    Some(root.join(below(program, &["source"])?.attribute("path")?))
}
