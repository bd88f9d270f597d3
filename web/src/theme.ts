// Light or dark: the system's choice, until the visitor makes one.

import { onClick } from "./dom";
import { lasting } from "./storage";

const KEY = "hanoi-theme";

export function setUpTheme(): void {
  const { dataset } = document.documentElement;
  dataset.theme = lasting.readText(KEY) ?? "";
  onClick({
    theme: () => {
      const isDark = dataset.theme
        ? dataset.theme === "dark"
        : matchMedia("(prefers-color-scheme: dark)").matches;
      dataset.theme = isDark ? "light" : "dark";
      lasting.store(KEY, dataset.theme);
    },
  });
}
