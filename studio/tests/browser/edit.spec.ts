import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { expect, Studio, test } from "../support/browser";

const FROG = `use std.body

role Frog(home: Place) plays Body:
    goal live() persistent

    to live():
        wait 1s
        say "Ribbit."
`;
const STAGE = "places:\n    reeds at (2, 2)\n\ncast:\n    pip: Frog(home: reeds) at (4, 4)\n";
const POND = { files: { "frog.role": FROG, "pond.stage": STAGE }, args: ["--paused"] };

const editorOf = (page: Page, file = "frog.role"): Locator =>
    page.getByRole("textbox", { name: file });
const saving = (page: Page): Locator => page.getByRole("status", { name: "Saving" });
const button = (page: Page, name: string): Locator =>
    page.getByRole("button", { name, exact: true });
const showTab = (page: Page, name: RegExp): Promise<void> =>
    page.getByRole("tab", { name }).click();

async function typeAtTheTop(page: Page, text: string): Promise<void> {
    await editorOf(page).press("Control+Home");
    await page.keyboard.insertText(text);
}

test("a mistake is shown as it is typed, and saving reloads the cast", async ({ page, open }) => {
    const studio = await open(POND);
    await showTab(page, /script/i);
    await editorOf(page).press("Control+End");
    await page.keyboard.insertText("        trun(90)");
    await expect(page.locator(".cm-lintRange-error")).toHaveText("trun");
    await expect(page.getByRole("list", { name: "Problems" })).toContainText("did you mean 'turn'");
    await page.keyboard.press("Control+s");
    await expect(saving(page)).toContainText("Saved, but not reloaded");

    await page.keyboard.press("Shift+Home");
    await page.keyboard.insertText('say "<b>Croak</b>"');
    await button(page, "Save").click();
    await expect(saving(page)).toHaveText("Saved. The cast has reloaded.");
    await expect(page.getByRole("list", { name: "Problems" })).toBeHidden();
    await studio.call("step", { by: 3 });
    await expect
        .poll(() => studio.call("search", { words: "Croak", detail: "story", limit: 1 }))
        .toMatchObject({ rows: [{ who: "pip" }] });

    await editorOf(page).press("Escape");
    await page.keyboard.press("Tab");
    await expect(editorOf(page)).not.toBeFocused();
});

test("a breakpoint follows its line, and the stop is marked", async ({ page, open }) => {
    const studio = await open(POND);
    const breakpoints = async () => (await studio.call("breakpoints", {})).breakpoints;
    await showTab(page, /script/i);
    await typeAtTheTop(page, "# One more line.\n");
    await editorOf(page).getByText("Ribbit").click();
    await page.keyboard.press("F9");
    await expect.poll(breakpoints).toMatchObject([{ file: "frog.role", line: 8 }]);
    await expect(page.locator(".line-breakpoint")).toContainText("Ribbit");
    await page.keyboard.press("Control+s");
    await expect(saving(page)).toContainText("reloaded");
    await expect.poll(breakpoints).toMatchObject([{ line: 9 }]);

    await page.getByLabel("File", { exact: true }).selectOption("std/body.role");
    await expect(saving(page)).toContainText("Read-only");
    await studio.call("play", {});
    await expect(page.locator(".line-stop")).toContainText("Ribbit");
    await page.locator(".cm-lineNumbers").getByText("9", { exact: true }).click();
    await expect.poll(breakpoints).toEqual([]);
});

test("a change on disk is taken in, unless it meets unsaved edits", async ({ page, open }) => {
    const studio = await open(POND);
    await showTab(page, /script/i);
    await expect(editorOf(page)).toContainText("Ribbit");
    await studio.write("frog.role", FROG.replace("Ribbit", "Quack"));
    await expect(editorOf(page)).toContainText("Quack");

    await typeAtTheTop(page, "# Mine.\n");
    await studio.write("frog.role", `# Theirs.\n${FROG}`);
    await button(page, "Compare").click();
    await expect(page.getByRole("region", { name: "Both versions" })).toContainText(/Theirs.*Mine/);
    await editorOf(page).press("Control+s");
    await button(page, "Take the disk's").click();
    await expect(editorOf(page)).toContainText("Theirs");
    expect(await studio.read("frog.role")).toContain("Theirs");

    await editorOf(page).press("Control+z");
    await studio.write("frog.role", `# Theirs again.\n${FROG}`);
    await button(page, "Save mine").click();
    await expect.poll(() => studio.read("frog.role")).toMatch(/^# Mine.*Quack/s);

    await rm(join(studio.folder, "frog.role"));
    await button(page, "Save it again").click();
    await expect(saving(page)).toContainText("Saved");
    expect(await studio.read("frog.role")).toMatch(/^# Mine/);
});

test("unsaved text outlasts the page and the server", async ({ page, open, expectedErrors }) => {
    expectedErrors.push(/ERR_CONNECTION|ERR_EMPTY_RESPONSE|status of 401/);
    const keeper = await Studio.start(POND); // A folder lasts only as long as its server.
    try {
        const first = await open({ path: keeper.folder, args: ["--paused"] });
        await showTab(page, /script/i);
        await typeAtTheTop(page, "# Before.\n");
        await button(page, "New file").click();
        await page.getByLabel("Name of the new file").fill("birds/heron");
        await page.keyboard.press("Enter");
        await expect(editorOf(page, "birds/heron.role")).toBeFocused();
        await button(page, "frog.role").click();
        await expect(editorOf(page)).toContainText("# Before.");

        await first.stop();
        await typeAtTheTop(page, "# Meanwhile.\n");
        await page.keyboard.press("Control+s");
        await expect(saving(page)).toContainText("no connection");

        await open({
            path: keeper.folder,
            args: ["--paused", "--port", new URL(first.origin).port],
        });
        await expect(saving(page)).toHaveText("Not saved yet.");
        await page.reload();
        await showTab(page, /script/i);
        await button(page, "Save").click();
        await expect(saving(page)).toContainText("The cast has reloaded");
        expect(await keeper.read("frog.role")).toBe(`# Meanwhile.\n# Before.\n${FROG}`);
    } finally {
        await keeper.stop();
    }
});

test("characters and obstacles are placed by pointer or keyboard", async ({ page, open }) => {
    const studio = await open(POND);
    const palette = page.getByRole("group", { name: "Placing" });
    const stageFile = () => studio.read("pond.stage");
    await button(page, "Place").click();
    await expect(palette.getByLabel("Name")).toHaveValue("frog");
    await palette.getByLabel("home").selectOption("reeds");
    await page.locator("main canvas").first().click();
    await expect
        .poll(stageFile)
        .toMatch(/\n {4}frog: Frog\(home: reeds\) at \([\d.]+, [\d.]+\)\n$/);
    await expect(palette.getByLabel("Name")).toHaveValue("frog2");

    await button(page, "Wall").click();
    await palette.getByLabel("From x").focus();
    for (const key of "1 8 Tab 1 Tab 1 8 Tab 5 Enter".split(" ")) await page.keyboard.press(key);
    await expect.poll(stageFile).toContain("obstacles:\n    wall along (18, 1), (18, 5)\n");
    await expect.poll(async () => (await studio.call("set", {})).obstacles).toHaveLength(1);
    await page.keyboard.press("Escape");
    await expect(palette).toBeHidden();
});

test("the editor completes, explains, finds, renames and lays out", async ({
    page,
    open,
}, info) => {
    await open(POND);
    await showTab(page, /script/i);
    await editorOf(page).press("Control+End");
    await page.keyboard.insertText('        say  "😀{');
    await page.keyboard.type("hom");
    await page.getByRole("option", { name: "home" }).click();
    await page.keyboard.insertText('}"');
    await page.keyboard.press("Shift+Alt+F");
    await expect(editorOf(page)).toContainText('say "😀{home}"');

    await editorOf(page).getByText("live", { exact: true }).first().hover();
    await expect(page.locator(".explanation")).toHaveText("to live()");

    await editorOf(page).press("Control+End");
    for (let i = 0; i < 4; i++) await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("Shift+F12");
    await expect(page.getByRole("navigation", { name: "Named at" })).toContainText(
        "frog.role:3frog.role:9",
    );
    await page.screenshot({ path: info.outputPath("references.png") });
    await page.keyboard.press("F2");
    await page.getByRole("textbox", { name: "Rename to" }).fill("nest");
    await page.keyboard.press("Enter");
    await expect(editorOf(page)).toContainText("role Frog(nest: Place)");
    await expect(page.getByText("Renamed in frog.role, pond.stage")).toBeVisible();
    await expect(page.getByRole("list", { name: "Problems" })).toBeHidden();
});
