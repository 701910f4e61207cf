// Pages that need nothing but a server of files.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, normalize } from "node:path";
import { expect, type Page, test } from "@playwright/test";

const TYPES: Record<string, string> = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".wasm": "application/wasm",
    ".svg": "image/svg+xml",
};

const server = createServer(({ url }, response) => {
    const path = normalize(new URL(url!, "http://site").pathname).replace(/\/$/, "/index.html");
    readFile(join(process.env.GREENROOM_STATIC_SITE!, path)).then(
        (bytes) =>
            response
                .writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "text/plain" })
                .end(bytes),
        () => response.writeHead(404).end(),
    );
});
let faults: string[] = [];

test.beforeAll(() => new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve)));
test.afterAll(() => void server.close());
test.beforeEach(({ page }) => {
    faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
});
test.afterEach(() => expect(faults).toEqual([]));

const visit = (page: Page, path: string) =>
    page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/${path}`);

test("the stealth game's guards hear a pebble, and say why they act", async ({ page }, info) => {
    await visit(page, "stealth/");
    await expect(page.locator("#why")).toContainText("walk(");
    await page.keyboard.down("Shift");
    await page.keyboard.down("ArrowUp");
    await expect(async () => {
        await page.locator("canvas").click({ position: { x: 140, y: 200 } });
        await expect(page.getByRole("log")).toContainText(/\w+: /, { timeout: 500 });
    }).toPass({ timeout: 90_000 });
    await page.screenshot({ path: info.outputPath("stealth.png") });
});

for (const example of ["woggles", "village", "soccer"]) {
    test(`the playground plays ${example}`, async ({ page }, info) => {
        await visit(page, `playground/?example=${example}`);
        await expect(page.getByRole("combobox", { name: "Example" })).toHaveValue(example);
        const clock = page.locator(".top-bar").getByRole("textbox").first();
        const first = await clock.inputValue();
        await expect(clock).not.toHaveValue(first);
        await page.screenshot({ path: info.outputPath(`${example}.png`) });
    });
}

test("the playground keeps what is saved, even with a mistake in it", async ({ page }) => {
    const openTheScript = async () => {
        await visit(page, "playground/?example=bouncy");
        await page.getByRole("tab", { name: "Script" }).click();
    };
    await openTheScript();
    await page.locator(".cm-content").click();
    await page.keyboard.press("Control+Home");
    await page.keyboard.insertText("const kept = wobble\n");
    await page.keyboard.press("Control+s");
    await expect
        .poll(() => page.evaluate(() => localStorage.getItem("greenroom.playground.bouncy")))
        .toContain("wobble");
    await openTheScript();
    await expect(page.getByRole("list", { name: "Problems" })).toContainText(
        "nothing is called 'wobble'",
    );

    page.once("dialog", (dialog) => void dialog.accept());
    await page.getByRole("button", { name: "Reset" }).click();
    await expect(page.locator("body")).not.toContainText("wobble");
    await openTheScript();
    await expect(page.locator(".cm-content")).not.toContainText("wobble");
});
