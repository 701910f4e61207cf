import type { Locator, Page } from "@playwright/test";
import { expect, test } from "../support/browser";
import { button, enter, pick } from "../support/filling";

const FROG = `use std.body, std.drama

role Frog extends Actor plays Body:
\tvar hunger = 0.5 in 0..1
\tgoal live()

\t# The whole day.
\tto live():
\t\tcompete:
\t\t\tdoze()   activation 10..40 rise 80/s fall 30/s   # lazy

\tto doze():
\t\tbelieve last_said(self) = "zzz"
\t\twait 9s

scene greeting(host: Frog):
\thost: "Hello."
`.replaceAll("\n", "\r\n");

const saving = (page: Page): Locator => page.getByRole("status", { name: "Saving" });
const card = (page: Page, name: string): Locator =>
    page.getByRole("listitem", { name, exact: true });

test("forms change only their own words, in the history that the Script tab has", async ({
    page,
    open,
}) => {
    const studio = await open({ files: { "frog.role": FROG } });
    const stored = () => expect.poll(() => studio.read("frog.role"));
    await page.getByRole("tab", { name: "Forms" }).click();
    await page.getByLabel("Character", { exact: true }).selectOption({ index: 1 });
    await expect(card(page, "doze").getByRole("meter")).toHaveText("40.0");
    await enter(card(page, "doze"), "maximum", "62,5");
    await stored().toBe(FROG.replace("40", "62.5"));
    await expect(card(page, "doze").getByRole("meter")).toHaveText("62.5");
    await button(page, "Pause").click();

    await enter(card(page, "doze"), "rise", "fast");
    await expect(page.getByRole("alert")).toHaveText("“fast” is not a number.");
    await expect(page.getByRole("textbox", { name: "rise" })).toHaveValue("80");
    await button(page, "Open doze").click();
    await expect(page.getByRole("alert")).toBeHidden();
    await button(page, "Delete").click();
    await expect(page.getByRole("alert")).toContainText("“doze” is still used by “live”");
    await enter(page, "Name", "not");
    await expect(page.getByRole("alert")).toContainText("That would not work.");
    await enter(page, "Name", "Have a nap");
    await stored().toBe(FROG.replace("40", "62.5").replaceAll("doze", "have_a_nap"));

    await button(page, "Undo").click();
    await stored().toBe(FROG.replace("40", "62.5"));
    await button(page, "Redo").click();
    await stored().toContain("have_a_nap");

    await page.getByRole("button", { name: /^believe last_said/ }).click();
    await expect(page.getByRole("textbox", { name: "frog.role" })).toBeFocused();
    await page.keyboard.press("Control+z");
    await page.getByRole("tab", { name: "Forms" }).click();
    await button(page, "Undo").click();
    await expect(saving(page)).toHaveText("Not saved yet.");
    await button(page, "Save").click();
    await stored().toBe(FROG);
});

test("a writer adds a scene's line, a reaction, a phrase and a blend", async ({ page, open }) => {
    const studio = await open({ files: { "frog.role": FROG }, args: ["--paused"] });
    const stored = () =>
        expect.poll(async () => (await studio.read("frog.role")).replaceAll("\r", ""));
    await page.getByRole("tab", { name: "Forms" }).click();
    await button(page, "greeting").click();
    await pick(button(page, "+ Add a step"), "host says");
    await enter(card(page, "turn").nth(1), "Line", 'Call me "Pip".');
    await button(card(page, "turn").nth(1), "Move up").click();
    await stored().toContain('\thost: "Call me \\"Pip\\"."\n\thost: "Hello."\n');

    await button(page, "0 reactions").click();
    await button(page, "+ Add a reaction").click();
    await page.keyboard.type("starving");
    await page.getByRole("button", { name: "Make a new phrase" }).click();
    await pick(button(page, "choose a sensor…"), "hunger");
    await button(page, "When high").click();
    await page.getByRole("slider", { name: "False at" }).press("ArrowLeft");
    await button(page, "Make the phrase").click();
    await pick(button(page, "+ Add a step"), "best number");
    await pick(button(page, "+ Add an aim"), "starving");
    await pick(button(page, "+ Add a step"), "set hunger");
    await stored().toContain(`
\twhenever starving:
\t\tblend best_number in [-1, 0, 1]:
\t\t\tstarving
\t\thunger = best_number

\tfuzzy starving "starving" = ramp(hunger, 1.9, 10)
`);
});
