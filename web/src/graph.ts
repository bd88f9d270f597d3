// The state graph, with the trail so far and the way on.

import { byId, setVariables } from "./dom";
import { type GraphNode, parse, type Point, type Setup, stated, withPuzzle } from "./engine";

const MAX_DISKS = 7;
const SIDE = 1000;

const spell = ([x, y]: Point): string => `${(x * SIDE).toFixed(1)} ${(y * SIDE).toFixed(1)}`;
const line = (points: Point[]): string => (points.length ? `M${points.map(spell).join("L")}` : "");

/** An arrowhead half way along a one-way move. */
function chevron([x, y]: Point, [toX, toY]: Point): string {
  const [along, down] = [toX - x, toY - y];
  const at = (part: number, aside: number): Point => [
    x + along * part - down * aside,
    y + down * part + along * aside,
  ];
  return line([at(0.42, 0.14), at(0.6, 0), at(0.42, -0.14)]);
}

function centre(id: string, [x, y]: Point): void {
  byId(id).setAttribute("cx", String(x * SIDE));
  byId(id).setAttribute("cy", String(y * SIDE));
}

export class Graph {
  private svg = byId<SVGSVGElement>("graph");
  private nodes: GraphNode[] = [];

  constructor(goTo: (node: GraphNode) => void) {
    this.svg.addEventListener("click", (event) => {
      const node = this.nodeAt(event);
      if (node) goTo(node);
    });
    this.svg.addEventListener("pointermove", (event) => this.point(this.nodeAt(event)));
    this.svg.addEventListener("pointerleave", () => this.point(undefined));
  }

  get isShown(): boolean {
    return this.nodes.length > 0;
  }

  build(setup: Setup): void {
    const fits = setup.pegs === 3 && setup.disks <= MAX_DISKS;
    this.nodes = fits ? withPuzzle(stated(setup), (puzzle) => parse<GraphNode[]>(puzzle.graph())) : [];
    byId("space").hidden = !fits;
    setVariables(this.svg, { scale: Math.min(1, 1.5 ** (4 - setup.disks)) });
    const moves = this.nodes.flatMap(({ point, next }) =>
      next.map((other): [Point, Point] => [point, other]),
    );
    const known = new Set(moves.map(String));
    const edges = moves.map(
      ([from, to]) => line([from, to]) + (known.has(String([to, from])) ? "" : chevron(from, to)),
    );
    byId("edges").setAttribute("d", edges.join(""));
    byId("nodes").setAttribute("d", this.nodes.map(({ point }) => line([point, point])).join(""));
    if (setup.goal.point) centre("goal-mark", setup.goal.point);
    if (setup.start.point) this.show([setup.start.point], [], "Whole way");
  }

  /** The trail ends where the board is. */
  show(trail: Point[], way: Point[], wayName: string): void {
    const here = trail.at(-1);
    if (!this.isShown || !here) return;
    byId("trail").setAttribute("d", line(trail));
    byId("way").setAttribute("d", line(way));
    byId("way-name").textContent = wayName;
    centre("here", here);
  }

  private point(node: GraphNode | undefined): void {
    byId("pointer").setAttribute("r", node ? "18" : "0");
    byId("pointed").textContent = node?.letters ?? "";
    if (node) centre("pointer", node.point);
  }

  private nodeAt({ clientX, clientY }: MouseEvent): GraphNode | undefined {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM()?.inverse());
    const distance = ({ point }: GraphNode) => Math.hypot(point[0] * SIDE - x, point[1] * SIDE - y);
    return this.nodes.filter((node) => distance(node) < 70).sort((a, b) => distance(a) - distance(b))[0];
  }
}
