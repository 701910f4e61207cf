// Puts the licence of every package that ends up in the page beside it, in licences.txt.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";

const packageFolder = /^[^\0]*\/node_modules\/(@[^/]+\/)?[^/]+/;

function notice(folder: string): string {
    const read = (file: string) => readFileSync(join(folder, file), "utf8");
    const { name, version } = JSON.parse(read("package.json")) as Record<string, string>;
    const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    if (!licence) throw new Error(`${name} has no licence file, so it cannot be in the page`);
    return `==== ${name} ${version}\n\n${read(licence).trim()}\n`;
}

export function licences(): Plugin {
    return {
        name: "licences",
        generateBundle() {
            const folders = [...this.getModuleIds()].flatMap(
                (id) => packageFolder.exec(id)?.[0] ?? [],
            );
            const source = [...new Set(folders)].sort().map(notice).join("\n");
            this.emitFile({ type: "asset", fileName: "licences.txt", source });
        },
    };
}
