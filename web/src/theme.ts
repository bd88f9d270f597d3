// Light or dark: the system's choice, until the visitor makes one.

import { onClick } from "./dom";

const KEY = "hanoi-theme";

export function setUpTheme(): void {
  const { dataset } = document.documentElement;
  // A browser may forbid storage, and the page works without.
  const withStorage = (use: (storage: Storage) => void) => {
    try {
      use(localStorage);
    } catch {
      return;
    }
  };
  withStorage((storage) => (dataset.theme = storage.getItem(KEY) ?? ""));
  onClick({
    theme: () => {
      const isDark = dataset.theme
        ? dataset.theme === "dark"
        : matchMedia("(prefers-color-scheme: dark)").matches;
      const theme = (dataset.theme = isDark ? "light" : "dark");
      withStorage((storage) => storage.setItem(KEY, theme));
    },
  });
}
