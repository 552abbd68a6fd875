// Shows frames that idemlab recorded. Each frame holds only what differs from the one before.

/**
 * @typedef {{table: number, id: number, cells: string[], standing: string, pending: boolean}} Row
 * @typedef {{headline: string, detail: string, sql?: string, line?: number, x?: number, rows?: Row[],
 *   beliefs?: [string, string][], tallies?: string[], verdict?: string, broken?: boolean,
 *   lanes?: [number, string][]}} Frame
 * @typedef {{rows: Map<string, Row>, beliefs: Map<string, string>, tallies: string[], verdict: string,
 *   broken: boolean, lanes: string[]}} Panels
 */

const MOST_LISTED = 12;
const MILLISECONDS_PER_STEP = 1100;

/** @param {string} id */
const byId = (id) => document.getElementById(id);

/** @type {{firstStep: number, width: number, rowHeight: number, source: string,
 *   tables: {name: string, columns: string[]}[], frames: Frame[]}} */
const { firstStep, width, rowHeight, source, tables, frames } = JSON.parse(byId("recording").textContent);
const last = frames.length - 1;
let position = 0;
let timer = 0;

/**
 * @param {string} tag
 * @param {(Node | string)[]} children strings become text, never markup
 */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @returns {Panels} */
function panelsNow() {
  const panels = { rows: new Map(), beliefs: new Map(), tallies: [], verdict: "", broken: false, lanes: [] };
  for (const frame of frames.slice(0, position + 1)) {
    for (const row of frame.rows ?? []) {
      const place = `${row.table} ${row.id}`;
      if (row.cells.length > 0) panels.rows.set(place, row);
      else panels.rows.delete(place);
    }
    for (const [client, belief] of frame.beliefs ?? []) panels.beliefs.set(client, belief);
    for (const [lane, name] of frame.lanes ?? []) panels.lanes[lane] = name;
    for (const name of ["tallies", "verdict", "broken"]) panels[name] = frame[name] ?? panels[name];
  }
  return panels;
}

/**
 * @param {Row} row
 * @param {string[]} columns
 */
function recordCard(row, columns) {
  const cells = row.cells.flatMap((cell, column) => [
    element("dt", columns[column]),
    Object.assign(element("dd", cell), { title: cell }),
  ]);
  const card = element("div", row.standing, element("dl", ...cells));
  card.className = row.pending ? "record pending" : "record";
  return card;
}

/** @param {Row[]} rows */
function showRecords(rows) {
  const parts = tables.flatMap(({ name, columns }, table) => {
    const own = rows.filter((row) => row.table === table);
    const cards = own.slice(-MOST_LISTED).map((row) => recordCard(row, columns));
    const note = own.length === 0 ? "No rows." : `The newest ${cards.length} of ${own.length} rows.`;
    const whole = own.length > 0 && own.length === cards.length;
    return [element("h3", name), ...(whole ? [] : [element("p", note)]), ...cards];
  });
  byId("records").replaceChildren(...(parts.length > 0 ? parts : [element("p", "The design keeps no records.")]));
}

/** @param {Panels} panels */
function showCounts({ tallies, verdict, broken, beliefs }) {
  byId("tallies").replaceChildren(...tallies.map((line) => element("li", line)));
  byId("verdict").textContent = verdict;
  byId("verdict").classList.toggle("broken", broken);
  const lines = [...beliefs].slice(0, MOST_LISTED).map(([client, belief]) => `${client} believes: ${belief}`);
  byId("beliefs").replaceChildren(...lines.map((line) => element("li", line)));
}

function showTimeline() {
  const viewport = byId("viewport");
  const scale = byId("diagram").clientWidth / width;
  byId("played").style.height = `${position * rowHeight * scale}px`;
  byId("cursor").style.height = `${rowHeight * scale}px`;
  viewport.scrollTop = viewport.scrollHeight;
  viewport.scrollLeft = (frames[position].x ?? 0) * scale - viewport.clientWidth / 2;
}

/** @param {number | undefined} line */
function showLine(line) {
  const listing = byId("source");
  listing.querySelector(".current")?.classList.remove("current");
  const current = listing.children[line - 1];
  if (current) {
    current.classList.add("current");
    listing.scrollTop = current.offsetTop - listing.clientHeight / 2;
  }
}

/** @param {number} wanted */
function show(wanted) {
  position = Math.max(0, Math.min(last, wanted));
  const frame = frames[position];
  const panels = panelsNow();
  for (const part of ["headline", "detail", "sql"]) byId(part).textContent = frame[part] ?? "";
  byId("position").textContent = `${firstStep + position} / ${firstStep + last}`;
  byId("slider").value = position;
  byId("back").setAttribute("aria-disabled", position === 0);
  byId("next").setAttribute("aria-disabled", position === last);
  showCounts(panels);
  showRecords([...panels.rows.values()]);
  // The lanes' names are SVG that idemlab wrote, with its text escaped.
  byId("lanes").firstElementChild.innerHTML = panels.lanes.join("");
  showLine(frame.line);
  showTimeline();
}

function pause() {
  clearInterval(timer);
  timer = 0;
  byId("play").textContent = "Play";
}

/** @param {number} wanted */
function goTo(wanted) {
  pause();
  show(wanted);
}

function playOrPause() {
  if (timer) return pause();
  const advance = () => (position + 1 < last ? show : goTo)(position + 1);
  if (position === last) show(0);
  byId("play").textContent = "Pause";
  timer = setInterval(advance, MILLISECONDS_PER_STEP);
  advance();
}

const back = () => goTo(position - 1);
const next = () => goTo(position + 1);
const keys = {
  ArrowLeft: back, PageUp: back, ArrowRight: next, PageDown: next,
  Home: () => goTo(0), End: () => goTo(last), " ": playOrPause,
};

byId("back").onclick = back;
byId("next").onclick = next;
byId("play").onclick = playOrPause;
byId("slider").max = last;
byId("slider").oninput = (event) => goTo(Number(event.target.value));
byId("played").onclick = (event) => {
  const { top, height } = event.currentTarget.getBoundingClientRect();
  goTo(Math.ceil(((event.clientY - top) / height) * position));
};
document.onkeydown = (event) => {
  const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
  if (Object.hasOwn(keys, event.key) && !pressesButton && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    keys[event.key]();
  }
};
window.onresize = showTimeline;

// On a phone the diagram scrolls sideways rather than shrink until it cannot be read.
Object.assign(byId("diagram").style, { minWidth: `${width * 0.8}px`, maxWidth: `${width * 1.3}px` });
byId("design").hidden = source === "";
byId("source").replaceChildren(...source.trimEnd().split("\n").map((line) => element("li", line || " ")));
show(0);
