import js from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config(
    { ignores: ["dist", "test-results"] },
    js.configs.recommended,
    typescript.configs.strict,
    // Plain JavaScript runs under Node.js, and tsc or a test checks its names.
    { files: ["**/*.{js,mjs}"], rules: { "no-undef": "off" } },
    // In a test, a value that is not there fails the test, as it should.
    { files: ["tests/**"], rules: { "@typescript-eslint/no-non-null-assertion": "off" } },
    {
        files: ["src/**"],
        extends: [typescript.configs.strictTypeChecked],
        languageOptions: { parserOptions: { projectService: true } },
        rules: {
            "@typescript-eslint/explicit-module-boundary-types": "error",
            "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
            "@typescript-eslint/no-confusing-void-expression": [
                "error",
                { ignoreArrowShorthand: true },
            ],
            // Whatever a script or a player wrote must be shown as text.
            "no-restricted-syntax": [
                "error",
                "JSXAttribute[name.name='dangerouslySetInnerHTML']",
                "MemberExpression[property.name=/^(innerHTML|outerHTML|insertAdjacentHTML)$/]",
            ],
        },
    },
);
