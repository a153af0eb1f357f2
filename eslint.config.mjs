// Besides style, this holds the pages to what Safari 16 and Firefox 115 have.
import { createRequire } from "node:module";
import css from "@eslint/css";
import js from "@eslint/js";
import html from "@html-eslint/eslint-plugin";
import globals from "globals";

const OLDEST = { safari: 16, firefox: 115 };
// What every browser had by the end of this year is within both.
const BASELINE = 2022;
const message = "Safari 16 or Firefox 115 lacks this.";
const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

const isSupported = ({ __compat }) =>
  Object.entries(OLDEST).every(([browser, oldest]) =>
    [__compat.support[browser]].flat().some(
      ({ version_added, prefix, flags }) => !prefix && !flags && parseFloat(String(version_added).replace("≤", "")) <= oldest,
    ),
  );
const children = (feature) => Object.entries(feature).filter(([, child]) => child.__compat);

/** The names that are too new wherever MDN lists them. ESLint can't tell whose member a name is. */
function tooNew(features) {
  const named = features.map(([name, feature]) => [name.replace("_static", ""), isSupported(feature)]);
  const fine = new Set(named.filter(([, supported]) => supported).map(([name]) => name));
  return [...new Set(named.map(([name]) => name))].filter((name) => !fine.has(name));
}

const interfaces = [...children(mdn.api), ...children(mdn.javascript.builtins)];
// Names of our own that an experimental API also uses.
const ours = ["build", "draw", "hand", "views"];
const members = tooNew(interfaces.flatMap(([, feature]) => children(feature))).filter((name) => !ours.includes(name));

export default [
  {
    files: ["**/*.js"],
    ...js.configs.recommended,
    languageOptions: { ecmaVersion: BASELINE, globals: globals.browser },
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-globals": ["error", ...tooNew(interfaces).map((name) => ({ name, message }))],
      "no-restricted-properties": ["error", ...members.map((property) => ({ property, message }))],
      "no-restricted-syntax": ["error", { selector: "NewExpression[callee.name=FormData][arguments.1]", message }],
    },
  },
  {
    files: ["**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      "css/use-baseline": ["error", {
        available: BASELINE,
        // Later in Baseline, but in both browsers. The last two change nothing where they are unknown.
        allowAtRules: ["container"],
        allowProperties: ["container", "outline", "forced-color-adjust", "print-color-adjust"],
      }],
      "no-restricted-syntax": ["error", { selector: "Declaration[property=content] Operator[value='/']", message }],
    },
  },
  {
    files: ["**/*.html"],
    language: "html/html",
    languageOptions: { templateEngineSyntax: { "{{": "}}", "{%": "%}", "{#": "#}" } },
    plugins: { html },
    rules: {
      // A year later, for `autofocus`. Of that year's markup that they lack, only <search> is likely here.
      "html/use-baseline": ["error", { available: BASELINE + 1 }],
      "html/no-restricted-tags": ["error", { tagPatterns: ["^search$"], message }],
    },
  },
];
