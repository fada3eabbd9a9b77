import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores([".tools", "dist", "**/target", "test-results", "npm/dist", "npm/generated"]),
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["www/**", "npm/src/**"], rules: { "@typescript-eslint/explicit-function-return-type": "error" } },
);
