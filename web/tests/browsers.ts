import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The path in the environment variable, or else the first of these programs on the PATH. */
export function findBrowser(variable, names) {
  const onPath = (name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name));
  return process.env[variable] ?? names.flatMap(onPath).find(existsSync);
}
