// Filling in the Studio's forms, as a person would.
import { expect, type Locator, type Page } from "@playwright/test";

export function button(within: Page | Locator, name: string): Locator {
    return within.getByRole("button", { name, exact: true });
}

export async function enter(within: Page | Locator, label: string, text: string): Promise<void> {
    const field = within.getByRole("textbox", { name: label, exact: true });
    await field.fill(text);
    await field.press("Enter");
}

/** Opens a searchable list, and takes the first that these words find. */
export async function pick(opener: Locator, words: string): Promise<void> {
    await opener.click();
    const search = opener.page().getByRole("combobox", { name: "Search" });
    await expect(search).toBeFocused();
    await search.fill(words);
    await search.press("Enter");
}
