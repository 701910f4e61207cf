import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

// The system's own, so that nothing is downloaded.
function chromium(): string {
    const folders = (process.env.PATH ?? "").split(delimiter);
    const found =
        process.env.GREENROOM_CHROMIUM ??
        ["chromium", "chromium-browser", "google-chrome"]
            .flatMap((name) => folders.map((folder) => join(folder, name)))
            .find((path) => existsSync(path));
    if (found) return found;
    throw new Error("There is no chromium on the PATH. Install it, or set GREENROOM_CHROMIUM.");
}

// With no graphics card one page takes every core, so tests take turns and are given a long time.
export default defineConfig({
    // scripts/test-web gives a folder with the playground and the stealth game in it.
    testDir: process.env.GREENROOM_STATIC_SITE ? "tests/static" : "tests/browser",
    workers: 1,
    timeout: 120_000,
    expect: { timeout: 30_000 },
    reporter: "list",
    use: {
        viewport: { width: 1280, height: 720 },
        actionTimeout: 30_000,
        screenshot: "only-on-failure",
        launchOptions: {
            executablePath: chromium(),
            args: [
                "--use-angle=swiftshader",
                "--enable-unsafe-swiftshader",
                "--disable-background-networking",
                "--disable-component-update",
            ],
        },
    },
});
