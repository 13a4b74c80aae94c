// @ts-check
"use strict";

/** @typedef {[text: string, sourceRow: number | null]} Row */
/** @typedef {[name: string, rows: Row[]]} Pass */
/** @typedef {[name: string, sourceRows: number[], svg: string | null]} Graph */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const ROW_HEIGHT = 18;
const FIRST_SHOWN = ["source", "tree", "optimised", "cfg"];

/** @type {Record<string, string>} */
const CAPTIONS = {
  tokens: "what the scanner found",
  tree: "the syntax tree",
  symbols: "buckets and chains",
  types: "typing derivations",
  diana: "the attributed tree",
  polish: "postfix notation",
  tcol: "trees for any language",
  triples: "before the optimiser",
  quads: "before the optimiser",
  optimised: "quadruples after all passes",
  pcode: "for the P-machine",
  ucode: "U-code",
  em: "Amsterdam Compiler Kit",
  clif: "Cranelift's IR",
  asm: "machine code",
};

/** @type {Pane[]} */
const panes = [];

/** The row of the source that is lit. @type {number | undefined} */
let lit;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 */
const element = (tag, properties = {}) => Object.assign(document.createElement(tag), properties);

/**
 * @param {number | undefined} row
 * @param {Pane} [origin] The pane that stays where it is while the others bring the row into view.
 */
function light(row, origin) {
  lit = row;
  for (const pane of panes.filter((pane) => !pane.section.hidden)) {
    if (origin && pane !== origin) pane.reveal();
    pane.paint();
  }
}

/**
 * Decodes what kpa has compressed.
 * @param {string} base64
 */
function unpack(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

/** A column of the page, with the button that shows it. */
class Pane {
  /** @param {HTMLScriptElement} script What it shows, which is read when it first opens. */
  constructor(script) {
    const name = script.dataset.pane ?? "";
    this.script = script;
    this.section = element("section", { hidden: true, ariaLabel: name });
    this.heading = element("h2", { textContent: name });
    this.view = element("div", { className: "view", tabIndex: 0 });
    this.heading.append(element("span", { textContent: CAPTIONS[name] ?? "" }));
    this.section.append(this.heading, this.view);
    this.button = element("button", { textContent: name, type: "button", ariaPressed: "false" });
    this.button.onclick = () => this.toggle().then(() => this.section.scrollIntoView({ inline: "nearest" }));
    byId("stages").append(this.button);
    byId("panes").append(this.section);
    panes.push(this);
  }

  async toggle() {
    this.section.hidden = !this.section.hidden;
    this.button.ariaPressed = String(!this.section.hidden);
    if (this.script.isConnected) {
      this.script.remove();
      this.fill(this.script.type === "application/json" ? JSON.parse(this.script.text) : await unpack(this.script.text));
    }
    this.reveal();
    this.paint();
  }

  /**
   * @param {string} label
   * @param {(Pass | Graph)[]} choices
   * @param {() => void} changed
   */
  addMenu(label, choices, changed) {
    const menu = element("select", { ariaLabel: label, onchange: changed });
    menu.append(...choices.map(([name]) => new Option(name)));
    this.heading.append(menu);
    return menu;
  }

  /** @param {any} _contents */
  fill(_contents) {}
  reveal() {}
  paint() {}
}

/** Lines of text. Only those in view are in the document, so a stage may have any number. */
class TextPane extends Pane {
  /** @param {HTMLScriptElement} script */
  constructor(script) {
    super(script);
    /** @type {Row[]} */
    this.rows = [];
    this.cursor = 0;
    this.showsChanges = false;
    this.window = element("div", { className: "window" });
    this.spacer = element("div");
    this.view.append(this.window, this.spacer);
    this.view.onscroll = () => this.paint();
    this.view.onmousemove = (event) => {
      const row = this.rows[this.rowAt(event)]?.[1] ?? lit;
      if (row !== lit) light(row, this === panes[0] ? this : undefined);
    };
    this.view.onclick = (event) => this.moveTo(this.rowAt(event));
    this.view.onkeydown = (event) => this.press(event);
    new ResizeObserver(() => this.paint()).observe(this.view);
  }

  /** @param {any} rows */
  fill(rows) {
    this.rows = rows;
  }

  /** @param {MouseEvent} event */
  rowAt(event) {
    return Math.floor((event.clientY - this.view.getBoundingClientRect().top + this.view.scrollTop) / ROW_HEIGHT);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const page = Math.floor(this.view.clientHeight / ROW_HEIGHT);
    const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    this.moveTo(this.cursor + step);
  }

  /** @param {number} index */
  moveTo(index) {
    this.cursor = Math.max(0, Math.min(index, this.rows.length - 1));
    const top = this.cursor * ROW_HEIGHT;
    this.view.scrollTop = Math.min(top, Math.max(this.view.scrollTop, top + 2 * ROW_HEIGHT - this.view.clientHeight));
    light(this.rows[this.cursor]?.[1] ?? undefined, this);
  }

  reveal() {
    const index = lit === undefined ? -1 : this.rows.findIndex((row) => row[1] === lit);
    if (index < 0) return;
    this.cursor = index;
    this.paint();
    const offset = index * ROW_HEIGHT - this.view.scrollTop;
    if (offset < 0 || offset > this.view.clientHeight * 0.8) this.view.scrollTop += offset - this.view.clientHeight / 4;
  }

  paint() {
    this.spacer.style.height = `${this.rows.length * ROW_HEIGHT}px`;
    const first = Math.floor(this.view.scrollTop / ROW_HEIGHT);
    const visible = this.rows.slice(first, first + Math.ceil(this.view.clientHeight / ROW_HEIGHT) + 1);
    this.window.style.top = `${first * ROW_HEIGHT}px`;
    // The elements and their text are kept where they can be, so that a selection survives.
    while (this.window.children.length > visible.length) this.window.lastChild?.remove();
    visible.forEach(([text, source], offset) => {
      const line = this.window.children[offset] ?? this.window.appendChild(element("div"));
      if (line.textContent !== text) line.textContent = text;
      line.classList.toggle("unplaced", source === null);
      line.classList.toggle("lit", source === lit);
      line.classList.toggle("cursor", first + offset === this.cursor);
      line.classList.toggle("added", this.showsChanges && text.startsWith("+"));
      line.classList.toggle("removed", this.showsChanges && text.startsWith("-"));
    });
  }
}

/** What one pass of the optimiser has changed. */
class PassPane extends TextPane {
  /** @param {Pass[]} passes */
  fill(passes) {
    this.rows = passes[0]?.[1] ?? [["No pass changes the program's own routines.", null]];
    this.showsChanges = true;
    const menu = this.addMenu("Pass", passes, () => {
      this.rows = passes[menu.selectedIndex][1];
      this.view.scrollTop = this.cursor = 0;
      this.reveal();
      this.paint();
    });
  }
}

/** The flow graph of one routine. */
class GraphPane extends Pane {
  /** @type {Graph[]} */
  graphs = [];
  menu = element("select");

  /** @param {Graph[]} graphs */
  fill(graphs) {
    this.graphs = graphs;
    this.menu = this.addMenu("Routine", graphs, () => this.draw());
    /** @param {Event} event */
    const rowOf = (event) => Number(/** @type {Element} */ (event.target).closest("g")?.dataset.row ?? lit);
    this.view.onmouseover = (event) => light(rowOf(event));
    this.view.onclick = (event) => light(rowOf(event), this);
    this.draw();
  }

  draw() {
    // kpa has escaped the text in the drawing.
    this.view.innerHTML = this.graphs[this.menu.selectedIndex]?.[2] ?? "<p>Too large to draw here: see `kpa show cfg`.</p>";
    this.view.scrollLeft = (this.view.scrollWidth - this.view.clientWidth) / 2;
    this.paint();
  }

  reveal() {
    /** @param {Graph | undefined} graph */
    const hasLit = (graph) => lit !== undefined && graph?.[1].includes(lit);
    if (!hasLit(this.graphs[this.menu.selectedIndex]) && this.graphs.some(hasLit)) {
      this.menu.selectedIndex = this.graphs.findIndex(hasLit);
      this.draw();
    }
    // `scrollIntoView` would also move the panes, from under the pointer.
    const line = this.view.querySelector(`[data-row="${lit}"]`)?.getBoundingClientRect();
    const { left, top, width, height } = this.view.getBoundingClientRect();
    if (line) this.view.scrollBy(line.left - left - Math.max(8, (width - line.width) / 2), line.top - top - height / 2);
  }

  paint() {
    for (const line of this.view.querySelectorAll("g")) line.classList.toggle("lit", line.dataset.row === String(lit));
  }
}

for (const script of /** @type {NodeListOf<HTMLScriptElement>} */ (document.querySelectorAll("[data-pane]"))) {
  const name = script.dataset.pane ?? "";
  const pane = new ({ passes: PassPane, cfg: GraphPane }[name] ?? TextPane)(script);
  if (FIRST_SHOWN.includes(name)) pane.toggle();
}

byId("theme").onclick = () => {
  const style = document.documentElement.style;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
};

// `page.html#12` opens at line 12.
const sourcePane = /** @type {TextPane} */ (panes[0]);
if (location.hash) sourcePane.moveTo(Number(location.hash.slice(1)) - 1 || 0);
sourcePane.view.focus();
