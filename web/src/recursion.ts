// The recursion at one moment: the function, the stack and the tree of calls.

import { byId, counted, create, createButton, PHONE, setVariables } from "./dom";
import { type Moment, pegName, textbook, type TreeCall } from "./engine";

const DEEPEST_INDENTED = 8;

export function showFunction({ function: filled, line: current }: Moment): void {
  const items = textbook().map((text, line) => {
    const item = create("li");
    item.append(create("span", text), create("b", filled[line] ?? " "));
    if (line === current) item.ariaCurrent = "step";
    return item;
  });
  byId("function").replaceChildren(...items);
}

export function showStack({ calls }: Moment): void {
  const items = calls.map((call, depth) => {
    const item = create("li", call);
    setVariables(item, { depth: calls.length > DEEPEST_INDENTED ? 0 : depth });
    return item;
  });
  byId("stack-title").textContent = `The stack: ${counted(calls.length, "call")}`;
  const list = byId("calls");
  list.replaceChildren(...(items.length ? items : [create("li", "No call is open.")]));
  list.scrollTop = list.scrollHeight;
}

/** Each call stands above its own move, and spans the moves of the calls within it. */
export function buildTree(calls: TreeCall[], goTo: (step: number, moment: number) => void): void {
  const disks = Math.max(0, ...calls.map(({ step }) => step.disk));
  const nodes = calls.map(({ text, step: { disk, from, to }, called_at }, index) => {
    const width = 2 ** (disk - 1);
    const share = width / 2 ** (disks - 1);
    const pegs = [from, to].map(pegName);
    const label =
      share >= (PHONE.matches ? 1 : 1 / 4) ? text : share >= 1 / 16 ? pegs.join("→") : pegs.join("");
    const node = Object.assign(
      createButton(label, () => goTo(...called_at)),
      { title: text },
    );
    setVariables(node, { row: disks + 1 - disk, column: (index + 1 - width) / 2 + 1, width });
    return node;
  });
  setVariables(byId("tree-calls"), { leaves: 2 ** (disks - 1) });
  byId("tree-calls").replaceChildren(...nodes);
}

export function showTree({ tree }: Moment): void {
  tree.forEach(({ text, is_open, has_moved }, index) => {
    const node = byId("tree-calls").children[index];
    const state = is_open ? "under way" : has_moved ? "done" : "to come";
    if (node) Object.assign(node, { className: state.replace(" ", "-"), ariaLabel: `${text}, ${state}` });
  });
}
