import type { Page } from "@playwright/test";
import { expect, test } from "../support/browser";
import { MARKUP } from "../support/pasture";

const land = { example: "andi-land", args: ["--paused"] };
const box = (page: Page) => page.getByRole("textbox", { name: "Sentence" });
const meaning = (page: Page) => page.getByRole("status", { name: "Meaning" });
const lines = (page: Page) => page.getByRole("list", { name: "Conversation" }).locator("p");
const press = (page: Page, group: string, name: string) =>
    page.getByRole("group", { name: group }).getByRole("button", { name, exact: true }).click();

test("a newcomer asks one by pressing words, and another by typing", async ({ page, open }) => {
    await open(land);
    await press(page, "Speak to", "smith");
    for (const word of ["Who", "owns", "the", "axe", "?"]) await press(page, "Next words", word);
    await expect(box(page)).toHaveValue("Who owns the axe?");
    await expect(meaning(page)).toContainText("owner(axe)");
    await page.keyboard.press("Enter");
    await expect(lines(page)).toHaveText(["Who owns the axe?", "I own the axe."]);
    await expect(box(page)).toHaveValue("");

    await press(page, "Speak to", "jack");
    await box(page).fill("who owns the pick");
    await page.getByRole("button", { name: "Say", exact: true }).click();
    await expect(lines(page).last()).toHaveText("I don't know.");
});

test("the village opens at dawn, and offers its own sentences", async ({ page, open }) => {
    await open({ example: "village", args: ["--paused"] });
    await press(page, "Speak to", "Ida");
    await press(page, "Next words", "Where were you that night?");
    await expect(box(page)).toHaveValue("Where were you that night?");
    await page.keyboard.press("Enter");
    await expect(lines(page).filter({ hasText: /^I was at the \w+ that night\.$/ })).toHaveCount(1);
    await expect(lines(page).filter({ hasText: "The bell did not ring" })).toHaveCount(1);
});

test("the box says what is wrong with a sentence, and shows it as text", async ({ page, open }) => {
    await open(land);
    await box(page).fill("Who owns the lumbr?");
    await expect(meaning(page)).toContainText("Taken as “Who owns the lumber?”");
    await box(page).fill("Who owns the zeppelin?");
    await expect(meaning(page)).toContainText("“zeppelin” is not a known word.");
    await box(page).fill("Who owns the ");
    await expect(meaning(page)).toHaveText("Go on.");
    await box(page).fill(MARKUP);
    await box(page).press("Enter");
    await expect(lines(page).first()).toHaveText(MARKUP);
});

test("a production with no Player has no Talk tab", async ({ page, open }) => {
    await open({ example: "woggles", args: ["--paused"] });
    await expect(page.getByRole("heading", { level: 1 })).toContainText("woggles");
    await expect(page.getByRole("tab")).toHaveText(["Story", "Mind", "Why", "Forms", "Script"]);
});
