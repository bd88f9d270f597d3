// A report, as the Check view shows it.

import { counted, create } from "./dom";
import { LineList } from "./line-list";
import type { Checked } from "./worker";

const MOST_LISTED_ATTEMPTS = 30;

/** `offer` is a button that leads to a better check. */
export function describeVerdict(checked: Checked, offer?: HTMLElement): HTMLElement[] {
  const { report, headline, remarks, attempts, setup } = checked;
  const lines = new LineList(checked.lines, report).items();
  const { error, diagnosis } = report;
  const size = `Checked as a puzzle of ${counted(setup.disks, "disk")} on ${setup.pegs} pegs.`;
  const advice = create("p", checked.advice ?? "", "feedback");
  if (diagnosis) advice.prepend(create("strong", `Diagnosis: ${diagnosis.replaceAll("-", " ")}. `));
  const attemptItems = attempts.slice(0, MOST_LISTED_ATTEMPTS).map((attempt) => create("li", attempt));
  return [
    create("p", headline, report.verdict === "solved" ? "good" : "bad"),
    !!error?.text && create("code", `line ${error.line}: ${error.text}`),
    !!checked.advice && advice,
    !!report.like && Object.assign(create("pre", report.like, "like"), { tabIndex: 0 }),
    offer,
    ...[size, ...remarks].map((remark) => create("p", remark, "help")),
    attempts.length > 1 && section(counted(attempts.length, "attempt"), attemptItems, "attempts"),
    lines.length > 0 && section("The lines: those that were read are green", lines, "lines"),
  ].filter((part) => part instanceof HTMLElement);
}

function section(title: string, items: HTMLElement[], className: string): HTMLElement {
  const list = Object.assign(create("ul", "", className), { tabIndex: 0 });
  list.append(...items);
  const details = Object.assign(create("details"), { open: true, ariaLive: "off" });
  details.append(create("summary", title), list);
  return details;
}

/** Scrolls the list of lines, and not the page, to the fault or else to the answer. */
export function openLinesAtAnswer(verdict: HTMLElement): void {
  const line = verdict.querySelector<HTMLElement>(".lines .fault") ?? verdict.querySelector(".lines .answer");
  const [list, spot] = [line?.parentElement, line?.querySelector("mark") ?? line];
  if (spot && list) list.scrollTop = spot.offsetTop - list.clientHeight / 3;
}
