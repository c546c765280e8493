const $ = (selector) => document.querySelector(selector);
const { about, runs, inputs, details } = JSON.parse($("#data").textContent);
const byNumber = new Map(runs.map((run) => [run.number, run]));
for (const run of runs) {
  run.title = run.label === String(run.number) ? `run ${run.number}` : `${run.number}: ${run.label}`;
}
for (const [detail, cases] of details) {
  Object.assign(byNumber.get(detail.number), detail).cases = cases.map(
    ([input, score, relative, time, verdict, picture, host, figures]) =>
      ({ input, name: inputs[input][0], best: inputs[input][1], score, relative, time, verdict, picture, host, figures }));
}
const number = (value) => value?.toLocaleString("en", { maximumFractionDigits: 2 }) ?? "–";
const brief = (value) => String(Number(value.toPrecision(6)));
const percent = (value) => (value === null ? "–" : `${value.toFixed(2)}%`);
const most = (values) => values.reduce((a, b) => Math.max(a, b), -Infinity);
const least = (values) => -most(values.map((value) => -value));
const mean = (values) => (values.length ? values.reduce((a, b) => a + b) / values.length : null);
const address = (path) => path.split("/").map(encodeURIComponent).join("/");
const chosen = () => ["#ours", "#theirs"].map((id) => byNumber.get(Number($(id).value)));
const varies = (name) => new Set(runs.map((run) => run.params[name]).filter((value) => value !== undefined)).size > 1;
const varying = [...new Set(runs.flatMap((run) => Object.keys(run.params)))].filter(varies);

// Names reach the page only through `append`, which keeps them text.
function add(parent, tag, attributes = {}, ...children) {
  const node = document.createElementNS(parent.namespaceURI, tag);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children);
  return parent.appendChild(node);
}

function fill(table, headings, rows) {
  table.replaceChildren();
  const head = add(table, "tr");
  headings.forEach((heading) => add(head, "th", {}, heading));
  for (const { cells, link, kind } of rows) {
    const row = add(table, "tr", { class: kind ?? "" });
    cells.forEach((cell) => add(row, "td", {}, cell));
    const last = add(row, "td");
    if (link) add(last, "a", { href: address(link.path) }, link.text);
  }
}

// Keeps the choice if it is still there.
function offer(select, values) {
  const old = select.value;
  select.replaceChildren();
  values.forEach((value) => add(select, "option", { value }, value));
  if (values.includes(old)) select.value = old;
}

// An axis has `at`, from a value to 0..1, and `ticks`, each a value and its text.
function namedAxis(names) {
  const ticks = names.map((name, place) => [place, name.slice(0, 12)]);
  return { at: (place) => (place + 0.5) / names.length, ticks: ticks.filter(([place]) => place % Math.ceil(names.length / 10) === 0) };
}

function linearAxis(values, format) {
  const [min, max] = values.length ? [least(values), most(values)] : [0, 100];
  const rough = (max - min || Math.abs(max) || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const top = Math.ceil(max / step);
  const bottom = Math.min(Math.floor(min / step), top - 1);
  const ticks = Array.from({ length: top - bottom + 1 }, (_, tick) => (bottom + tick) * step);
  return { at: (value) => (value / step - bottom) / (top - bottom), ticks: ticks.map((value) => [value, format(value)]) };
}

function logAxis(values) {
  const [bottom, top] = [Math.floor(Math.log10(least(values))), Math.floor(Math.log10(most(values)) - 1e-9) + 1];
  const powers = Array.from({ length: top - bottom + 1 }, (_, tick) => 10 ** (bottom + tick));
  const ticks = powers.filter((_, tick) => tick % Math.ceil(powers.length / 6) === 0).map((value) => [value, brief(value)]);
  return { at: (value) => (Math.log10(value) - bottom) / (top - bottom || 1), ticks };
}

// A point is { x, y, kind, tip, pick }, where `y` is null for a failure. `mark` draws a line at that x.
function plot(svg, across, points, format, mark) {
  svg.replaceChildren();
  const up = linearAxis(points.map((point) => point.y).filter((y) => y !== null), format);
  const { width, height } = svg.viewBox.baseVal;
  const [left, right, floor] = [16 + 7 * most(up.ticks.map(([, text]) => text.length)), width - 24, height - 42];
  const x = (value) => left + across.at(value) * (right - left);
  const y = (value) => floor - up.at(value) * (floor - 12);
  for (const [value, text] of up.ticks) {
    add(svg, "line", { x1: left, x2: right, y1: y(value), y2: y(value) });
    add(svg, "text", { x: left - 8, y: y(value) + 4, "text-anchor": "end" }, text);
  }
  for (const [value, text] of across.ticks) add(svg, "text", { x: x(value), y: floor + 36, "text-anchor": "middle" }, text);
  if (mark !== undefined) add(svg, "path", { d: `M${x(mark)} 4V${floor}`, class: "theirs", stroke: "currentColor" });
  const r = points.length > 600 ? 2 : points.length > 60 ? 3.5 : 5;
  for (const point of points) {
    const paint = point.kind === "ours" ? { fill: "currentColor" } : { fill: "transparent", stroke: "currentColor" };
    const node = point.y === null
      ? add(svg, "text", { x: x(point.x), y: floor + 18, class: point.kind === "theirs" ? "theirs" : "bad", "text-anchor": "middle" }, "×")
      : add(svg, "circle", { cx: x(point.x), cy: y(point.y), r, class: point.kind, ...paint });
    add(node, "title", {}, point.tip);
    node.classList.toggle("pickable", Boolean(point.pick));
    node.onclick = point.pick;
  }
}

function smallPlot(parent, caption, isLog, points, mark) {
  const figure = add(parent, "figure");
  add(figure, "figcaption", {}, caption);
  const svg = figure.appendChild($("#progress").cloneNode());
  svg.removeAttribute("id");
  svg.setAttribute("viewBox", "0 0 470 220");
  svg.setAttribute("aria-label", caption);
  const values = points.map((point) => point.x);
  plot(svg, isLog ? logAxis(values) : linearAxis(values, brief), points, (value) => `${brief(value)}%`, mark);
}

function showRuns() {
  const ranked = runs.filter((run) => run.standing !== null);
  const points = ranked.map((run, x) => ({ x, y: run.standing, kind: "ours", tip: `${run.title}: ${percent(run.standing)}` }));
  plot($("#progress"), namedAxis(ranked.map((run) => run.label)), points, (value) => `${brief(value)}%`);
  const notes = (run) => [
    run.number === about.best && "best",
    run.excluded,
    ...varying.filter((name) => name in run.params).map((name) => `${name}=${run.params[name]}`),
  ].filter(Boolean).join(", ");
  fill($("#runs"), ["Run", "Label", "Started", "Scored", "Mean", "Relative", "Slowest", "Notes", ""], runs.toReversed().map((run) => ({
    kind: run.number === about.best ? "best" : "",
    link: run.bundled && { text: "bundle", path: `runs/${run.number}/bundle.rs` },
    cells: [
      run.number, run.label, new Date(run.started * 1000).toLocaleString([], { dateStyle: "short", timeStyle: "short" }),
      `${run.scored}/${run.planned}`, number(run.mean), percent(run.standing), `${number(run.slowest)} ms`, notes(run),
    ],
  })));
}

function showSeeds() {
  const [ours, theirs] = chosen();
  const places = new Map(ours.cases.map((one, place) => [one.input, place]));
  const isRaw = $("#raw").checked;
  const pick = (one) => () => {
    $("#seed").value = one.name;
    showPictures();
  };
  const points = (run, kind) => (run?.cases ?? []).filter((one) => places.has(one.input)).map((one) => ({
    x: places.get(one.input), kind, pick: one.picture && pick(one),
    y: isRaw || one.score === null ? one.score : one.relative,
    tip: `${one.name} in ${run.title}: ${one.score === null ? one.verdict : `${number(one.score)}, ${percent(one.relative)}`}`
      + (one.host ? `, on ${one.host}` : ""),
  }));
  const format = (value) => (isRaw ? number(value) : `${brief(value)}%`);
  plot($("#seeds"), namedAxis(ours.cases.map((one) => one.name)), [...points(theirs, "theirs"), ...points(ours, "ours")], format);
  const worst = ours.cases.toSorted((a, b) => a.relative - b.relative).slice(0, 15);
  fill($("#worst"), ["Seed", "Score", "Best", "Relative", "Time", ""], worst.map((one) => ({
    kind: one.score === null ? "bad" : "",
    link: { text: "output", path: `runs/${ours.number}/out/${one.name}.txt` },
    cells: [one.name, one.score === null ? one.verdict : number(one.score), number(one.best), percent(one.relative), `${number(one.time)} ms`],
  })));
}

function showPictures() {
  const drawn = (run) => run?.cases.filter((one) => one.picture) ?? [];
  const names = [...new Set(chosen().flatMap(drawn).map((one) => one.name))];
  offer($("#seed"), names);
  $("#drawn").hidden = !names.length;
  $("#pictures").replaceChildren();
  for (const run of chosen()) {
    const one = drawn(run).find((one) => one.name === $("#seed").value);
    if (!one) continue;
    const [figure, src] = [add($("#pictures"), "figure"), address(`runs/${run.number}/vis/${one.name}.${one.picture}`)];
    add(add(figure, "figcaption"), "a", { href: src }, `${run.title}: ${one.score === null ? one.verdict : number(one.score)}`);
    // A picture may run its own scripts, but cannot reach this page.
    add(figure, "iframe", { sandbox: "allow-scripts", src, title: `Seed ${one.name} in ${run.title}` });
  }
}

// The groups are those of the first run, so that both runs have the same inputs in each.
function showGroups() {
  const [ours, theirs] = chosen();
  offer($("#figure"), ours.figures);
  $("#grouped").hidden = !ours.figures.length;
  const name = $("#figure").value;
  const [column, theirCases] = [ours.figures.indexOf(name), new Map(theirs?.cases.map((one) => [one.input, one]))];
  const means = (cases) => [
    number(mean(cases.map((one) => one.score).filter((score) => score !== null))),
    percent(mean(cases.map((one) => one.relative))),
  ];
  const rows = (column < 0 ? [] : ours.ranges[name]).map(([from, to]) => {
    const cases = ours.cases.filter(({ figures }) => figures[column] !== null && from <= figures[column] && figures[column] <= to);
    const others = cases.map((one) => theirCases.get(one.input)).filter(Boolean);
    return { cells: [from === to ? from : `${from} to ${to}`, cases.length, ...means(cases), ...means(others)] };
  });
  fill($("#groups"), [name, "Cases", "● Mean", "● Relative", "○ Mean", "○ Relative", ""], rows);
}

// Each line after " ", "-" or "+", by the longest common subsequence of what lies between the common ends.
function difference(old, now) {
  let [start, end] = [0, 0];
  const shortest = Math.min(old.length, now.length);
  while (start < shortest && old[start] === now[start]) start++;
  while (start + end < shortest && old.at(-1 - end) === now.at(-1 - end)) end++;
  const [a, b] = [old, now].map((lines) => lines.slice(start, lines.length - end));
  const common = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      common[i][j] = a[i] === b[j] ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  const lines = old.slice(0, start).map((line) => ` ${line}`);
  for (let [i, j] = [0, 0]; i < a.length || j < b.length;) {
    if (a[i] === b[j]) lines.push(` ${a[j++, i++]}`);
    else if (j === b.length || (i < a.length && common[i + 1][j] >= common[i][j + 1])) lines.push(`-${a[i++]}`);
    else lines.push(`+${b[j++]}`);
  }
  return lines.concat(old.slice(old.length - end).map((line) => ` ${line}`));
}

function showDiff() {
  const [now, old] = chosen().map((run) => run?.source?.split(/\r?\n/));
  $("#changed").hidden = !(now && old);
  const lines = now && old ? difference(old, now) : [];
  const isShown = (place) => lines.slice(Math.max(0, place - 3), place + 4).some((line) => line[0] !== " ");
  $("#diff").replaceChildren(lines.some((line) => line[0] !== " ") ? "" : "Nothing: the two have the same source.");
  lines.forEach((line, place) => {
    if (isShown(place)) add($("#diff"), "div", { class: { "+": "added", "-": "bad" }[line[0]] ?? "" }, line);
    else if (isShown(place + 1)) add($("#diff"), "div", { class: "hollow" }, "…");
  });
}

function showParameters() {
  for (const name of varying) {
    const points = runs.filter((run) => run.standing !== null && typeof run.params[name] === "number")
      .map((run) => ({ x: run.params[name], y: run.standing, kind: "ours", tip: `${run.title}: ${name}=${run.params[name]}` }));
    const [low, high] = [least, most].map((end) => end(points.map((point) => point.x)));
    if (low < high) smallPlot($("#parameters"), name, low > 0 && high >= 100 * low, points);
  }
  $("#varied").hidden = !$("#parameters").children.length;
}

function showTuning() {
  $("#tuned").hidden = !about.tuning;
  const { names = [], ranges, best, trials = [] } = about.tuning ?? {};
  const edge = trials.map((trial) => trial.loss).sort((a, b) => a - b)[Math.floor(0.9 * trials.length)];
  names.forEach((name, index) => {
    const points = trials.map(({ setting, loss, round, has_failed }) => ({
      x: setting[index], y: has_failed ? null : -100 * Math.min(loss, edge), kind: loss > edge ? "hollow" : "ours",
      tip: `${names.map((other, place) => `${other}=${setting[place]}`).join(" ")}: ${percent(-100 * loss)} in round ${round + 1}`,
    }));
    smallPlot($("#trials"), `${name}, best at ${best[index]}`, ranges[index].is_log, points, best[index]);
  });
}

document.title = $("h1").textContent = `Scores of ${about.name}`;
$("#about").textContent = `${about.objective === "max" ? "Higher" : "Lower"} scores are better.`;
showParameters();
showTuning();
$("#history").hidden = !runs.length;
if (runs.length) {
  const detailed = runs.filter((run) => run.cases);
  for (const id of ["#ours", "#theirs"]) {
    detailed.forEach((run) => add($(id), "option", { value: run.number }, run.title));
  }
  add($("#theirs"), "option", { value: -1 }, "nothing to compare");
  [$("#ours").value, $("#theirs").value] = [detailed.at(-1).number, detailed.at(-2)?.number ?? -1];
  const showChosen = () => [showSeeds, showPictures, showGroups, showDiff].forEach((show) => show());
  addEventListener("change", showChosen);
  showRuns();
  showChosen();
}
