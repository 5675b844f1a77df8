import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";

const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Text goes into the page as text.",
}));

export default [
  { files: ["**/*.js"], ...js.configs.recommended },
  {
    files: ["**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-restricted-properties": ["error", ...markupSinks],
      "prefer-const": "error",
    },
  },
  { files: ["tests/**/*.js"], languageOptions: { globals: globals.node } },
  {
    files: ["**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      ...css.configs.recommended.rules,
      // The sheets are joined, and share the theme's variables.
      "css/no-invalid-properties": ["error", { allowUnknownVariables: true }],
      // Where a browser lacks one of these, the page only looks plainer.
      "css/use-baseline": [
        "error",
        {
          available: "newly",
          allowProperties: ["accent-color", "resize", "user-select"],
          allowPropertyValues: { "font-family": ["ui-monospace"] },
          allowSelectors: ["selection"],
        },
      ],
    },
  },
];
