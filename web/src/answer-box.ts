// Where a list is typed, pasted or dropped. A long text is kept whole, and only its beginning is shown.

import { byId, onClick } from "./dom";
import { ofThisTab } from "./storage";

/** Laying out more text than this would freeze the page. */
const LONGEST_SHOWN = 50_000;
const KEY = "hanoi-answer";
const LONGEST_KEPT = 2_000_000;
const PREVIEW = 2000;
const MOST_FILE_BYTES = 128_000_000;

export interface AnswerListener {
  /** The text is no longer the one that was checked. */
  onEdit(): void;
  onFile(): void;
  onError(error: Error): void;
}

export class AnswerBox {
  private field = byId<HTMLTextAreaElement>("answer");
  private longText?: string;

  constructor(private listener: AnswerListener) {
    const chooser = byId<HTMLInputElement>("file");
    onClick({ "choose-file": () => chooser.click(), clear: () => this.replace("") });
    chooser.addEventListener("change", () => {
      this.load([...(chooser.files ?? [])]);
      // Otherwise the same file could not be chosen again after it has changed.
      chooser.value = "";
    });
    this.show(ofThisTab.readText(KEY) ?? "");
    this.field.addEventListener("input", () => this.noteEdit());
    this.field.addEventListener("paste", (event) => {
      const pasted = event.clipboardData?.getData("text") ?? "";
      if (!pasted || (pasted.length <= LONGEST_SHOWN && this.longText === undefined)) return;
      event.preventDefault();
      const { value, selectionStart, selectionEnd } = this.field;
      if (this.longText !== undefined) this.replace(pasted);
      else this.replace(value.slice(0, selectionStart) + pasted + value.slice(selectionEnd));
    });
    // Left to the browser, a file that is dropped beside the box would replace the page.
    const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
    addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
    addEventListener("drop", (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      byId("tab-check").click();
      this.load([...(event.dataTransfer?.files ?? [])]);
    });
  }

  get text(): string {
    return this.longText ?? this.field.value;
  }

  private replace(text: string): void {
    this.show(text);
    this.noteEdit();
  }

  private noteEdit(): void {
    // A longer text would take the room of the tab's game.
    if (this.text.length > LONGEST_KEPT || !ofThisTab.store(KEY, this.text)) ofThisTab.discard(KEY);
    this.listener.onEdit();
  }

  private show(text: string): void {
    const isLong = text.length > LONGEST_SHOWN;
    this.longText = isLong ? text : undefined;
    this.field.value = isLong ? `${text.slice(0, PREVIEW)}…` : text;
    this.field.readOnly = isLong;
    byId("long-text").textContent = isLong
      ? `All ${text.length.toLocaleString("en")} characters are checked. That is too many to show or edit here, so a paste replaces them.`
      : "";
  }

  private load([file, ...others]: File[]): void {
    const refuse = (why: string) => this.listener.onError(new Error(why));
    if (!file) return;
    if (others.length) return refuse("the page checks one file at a time; hanoi check takes a whole folder");
    if (file.size > MOST_FILE_BYTES)
      return refuse("the page takes a file of up to 128 MB; hanoi check takes any");
    // Unlike `file.text()`, this also reads UTF-16.
    const reader = new FileReader();
    reader.onerror = () => refuse(`the file ${file.name} cannot be read`);
    reader.onload = () => {
      this.replace(reader.result as string);
      this.listener.onFile();
    };
    reader.readAsText(file);
  }
}
