import js from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config(
    { ignores: ["dist", "test-results"] },
    js.configs.recommended,
    typescript.configs.strict,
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
