//! Merges the user's edits of a manifest with ours, key by key. Where both have changed a value,
//! the user's stands, and a list gets our new items.

use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

/// `None` if the user's text is not TOML.
pub fn merge(base: &str, yours: &str, ours: &str) -> Option<String> {
    let [base, yours, ours] = [base, yours, ours].map(|text| text.parse::<DocumentMut>().ok());
    let mut yours = yours?;
    merge_table(base?.as_table(), yours.as_table_mut(), ours?.as_table());
    Some(yours.to_string())
}

fn merge_table(base: &dyn TableLike, yours: &mut dyn TableLike, ours: &dyn TableLike) {
    for (name, new) in ours.iter() {
        let old = base.get(name);
        let Some(current) = yours.get_mut(name) else {
            if old.is_none() {
                // With its key, which holds the comment above it.
                let key = ours.key(name).expect("it is being visited");
                yours.entry_format(key).or_insert(new.clone());
            }
            continue;
        };
        if let (Some(current), Some(new)) = (current.as_table_like_mut(), new.as_table_like()) {
            let empty = Table::new();
            merge_table(
                old.and_then(Item::as_table_like).unwrap_or(&empty),
                current,
                new,
            );
        } else if let (Some(current), Some(new)) = (current.as_array_mut(), new.as_array()) {
            let old = old.and_then(Item::as_array).cloned().unwrap_or_default();
            for item in new {
                if !old.iter().chain(&*current).any(|other| same(other, item)) {
                    current.push(item.clone());
                }
            }
        } else if let (Some(current), Some(old), Some(new)) = (
            current.as_value_mut(),
            old.and_then(Item::as_value),
            new.as_value(),
        ) && same(current, old)
        {
            let comments = current.decor().clone();
            *current = new.clone();
            *current.decor_mut() = comments;
        }
        if let Some(inline) = current
            .as_inline_table_mut()
            .filter(|current| current.to_string().contains(" ,"))
        {
            inline.fmt();
        }
    }
}

fn same(a: &Value, b: &Value) -> bool {
    let plain = |value: &Value| {
        value
            .clone()
            .decorated("", "")
            .to_string()
            .parse::<toml::Value>()
    };
    plain(a) == plain(b)
}

#[cfg(test)]
mod tests {
    use super::merge;

    #[test]
    fn each_side_keeps_what_only_it_has_changed() {
        let base =
            "[a]\nbumped = \"1\"\ndropped = 1\npinned = 1\nlib = { path = \"x\" }\nlist = [1, 2]\n";
        let yours = "[a]\nbumped = '1' # why\npinned = 0\nlib = { path = \"y\" }\nlist = [2, 9]\nmine = 1\n\n[b]\nmine = 1\n";
        let ours = "[a]\nbumped = \"2\"\ndropped = 2\npinned = 2\nlib = { path = \"x\", features = [\"f\"] }\nlist = [1, 2, 3]\n[b]\n# new\nours = 1\n";
        let merged = "[a]\nbumped = \"2\" # why\npinned = 0\nlib = { path = \"y\", features = [\"f\"] }\nlist = [2, 9, 3]\nmine = 1\n\n[b]\nmine = 1\n# new\nours = 1\n";
        assert_eq!(merge(base, yours, ours).unwrap(), merged);
    }
}
