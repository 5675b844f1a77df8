// The light and the dark theme.

import { part } from "./dom.js";

/**
 * Follows the system's theme, and lets the button overrule it.
 * @param {() => void} onChange
 */
export function followTheme(onChange = () => {}) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const button = part("theme");
  /** @param {boolean} isDark */
  const apply = (isDark) => {
    document.documentElement.style.colorScheme = isDark ? "dark" : "light";
    button.ariaPressed = String(isDark);
    onChange();
  };
  button.ariaPressed = String(system.matches);
  button.addEventListener("click", () => apply(button.ariaPressed !== "true"));
  system.addEventListener("change", () => apply(system.matches));
}
