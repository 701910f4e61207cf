import { copyFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";
import { grammarFor } from "./grammar.mjs";

buildSync({
    entryPoints: ["src/extension.ts"],
    outfile: "dist/extension.js",
    bundle: true,
    minify: true,
    platform: "node",
    external: ["vscode"],
});
writeFileSync("dist/role.tmLanguage.json", JSON.stringify(grammarFor("role")));
writeFileSync("dist/stage.tmLanguage.json", JSON.stringify(grammarFor("stage")));
copyFileSync("../../LICENSE", "dist/LICENSE.txt");
for (const bundled of ["vscode-languageclient/License.txt", "minimatch/LICENSE", "semver/LICENSE"])
    copyFileSync(`node_modules/${bundled}`, `dist/LICENSE-${bundled.split("/")[0]}.txt`);
