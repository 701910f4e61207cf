// What `vite build --mode playground` does differently.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";

const EXAMPLES = "../examples";
// These are games of their own.
const OFF_THE_STAGE = ["embed-c", "stealth"];

function filesIn(folder: string): Record<string, string> {
    const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
    const wanted = names.filter((name) => /\.(role|stage)$|^studio\.json$/.test(name));
    return Object.fromEntries(
        wanted.map((name) => [name, readFileSync(join(folder, name), "utf8")]),
    );
}

export function playground(): Plugin {
    return {
        name: "playground",
        config: () => ({ worker: { format: "es" } }),
        transformIndexHtml: {
            order: "pre",
            handler: (page) => page.replace("/src/main.tsx", "/src/playground/main.tsx"),
        },
        generateBundle() {
            const names = readdirSync(EXAMPLES).filter((name) => !OFF_THE_STAGE.includes(name));
            const examples = Object.fromEntries(
                names.map((name) => [name, filesIn(join(EXAMPLES, name))]),
            );
            this.emitFile({
                type: "asset",
                fileName: "examples.json",
                source: JSON.stringify(examples),
            });
            for (const fileName of ["playground.js", "playground.wasm"]) {
                const source = readFileSync(join("../build/web/bin", fileName));
                this.emitFile({ type: "asset", fileName, source });
            }
        },
    };
}
