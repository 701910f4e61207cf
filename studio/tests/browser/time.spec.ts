import type { Locator, Page } from "@playwright/test";
import { expect, test } from "../support/browser";
import { MARKUP, pasture } from "../support/pasture";

const clock = (page: Page): Locator => page.getByRole("textbox", { name: "Time" });

test("the story is searched, and a line leads to its moment and reasons", async ({
    page,
    open,
}) => {
    const studio = await open(pasture());
    await studio.call("step", { by: 10 });
    const story = page.getByRole("group", { name: "The story" });
    await expect(story).toContainText(MARKUP);
    await expect(page.locator("img[src=x]")).toHaveCount(0);

    await page.getByRole("button", { name: /^Troubles/ }).click();
    await expect(page.getByRole("table", { name: "Troubled characters" })).toContainText("shaun");
    await expect(story).toContainText("too high");
    await expect(story).not.toContainText("flee");
    await page.getByRole("button", { name: "Story", exact: true }).click();

    await page.keyboard.press("/");
    await expect(page.getByRole("searchbox", { name: "Search the story" })).toBeFocused();
    await page.keyboard.type("dolly sets flee");
    await expect(story.getByRole("listitem")).toHaveCount(1);
    await story.getByRole("button").click();
    await expect(clock(page)).toHaveValue("0:02.00");
    await expect(page.getByRole("list", { name: "Reasons" })).toContainText("howl");

    await page.getByRole("button", { name: "Play on from here" }).click();
    await expect(page.getByRole("button", { name: "Pause", exact: true })).toBeVisible();
    await expect(page.getByRole("group", { name: "In the past" })).toHaveCount(0);
});

test("keys, the ruler and the lanes move through time", async ({ page, open }) => {
    const studio = await open(pasture());
    await studio.call("step", { by: 10 });
    await expect(clock(page)).toHaveValue("0:10.00");
    for (const [key, time] of [
        [".", "0:10.10"],
        [",", "0:10.00"],
        ["Home", "0:00.00"],
        ["End", "0:10.10"],
    ] as const) {
        await page.keyboard.press(key);
        await expect(clock(page), key).toHaveValue(time);
    }
    await page.keyboard.press("]");
    await expect(page.getByRole("combobox", { name: "Speed" })).toHaveValue("2");

    // The ruler has thirty seconds on view.
    const slider = page.getByRole("slider", { name: "Playhead" });
    const { x = 0, y = 0, width = 0 } = (await slider.boundingBox()) ?? {};
    await page.mouse.move(x + (width * 9) / 30, y + 8);
    await page.mouse.down();
    await page.mouse.move(x + (width * 4.5) / 30, y + 8, { steps: 6 });
    await page.mouse.up();
    await expect
        .poll(async () => (await studio.call("frame", {})).status.now)
        .toBeCloseTo(4.5, 0.5);
    await expect(page.getByRole("group", { name: "In the past" })).toBeVisible();
    await slider.press("Shift+ArrowLeft");
    await expect(slider).toHaveAttribute("aria-valuetext", /^0:03\./);

    const lane = page.getByRole("group", { name: "Lane of dolly" });
    await lane.locator(".lane-mark").first().hover();
    await expect(page.getByRole("tooltip")).toContainText(MARKUP);
    await expect(page.locator("img[src=x]")).toHaveCount(0);
    await lane.getByText("flee").click();
    await expect(clock(page)).toHaveValue(/^0:02\./);
    await expect(page.getByRole("heading", { name: /Why flee/ })).toBeVisible();
});

test("a breakpoint is refused in place, or stops the show", async ({
    page,
    open,
    expectedErrors,
}) => {
    expectedErrors.push(/status of 4\d\d/);
    const studio = await open(pasture());
    await expect(page.getByRole("group", { name: "Lane of dolly" })).toBeVisible();
    await page.keyboard.press("b");
    const sheet = page.getByRole("dialog", { name: "Breakpoints" });
    await sheet.getByRole("button", { name: "Condition" }).click();
    await sheet.getByRole("textbox").fill("feer > 0.5");
    await page.keyboard.press("Enter");
    await expect(sheet.getByRole("alert")).toContainText("feer");

    await sheet.getByRole("button", { name: "Goal" }).click();
    await sheet.getByRole("combobox", { name: "Goal" }).fill("flee");
    await page.keyboard.press("Enter");
    await expect(sheet.getByRole("listitem")).toContainText("flee");
    await page.keyboard.press("Escape");
    await page.getByRole("button", { name: "Play", exact: true }).click();
    await expect(page.getByRole("status", { name: /Stopped/ })).toContainText("dolly");
    await expect(clock(page)).toHaveValue("0:02.00");

    await page.getByRole("button", { name: "Breakpoints" }).click();
    await sheet.getByRole("button", { name: /Remove/ }).click();
    await expect.poll(() => studio.call("breakpoints", {})).toEqual({ breakpoints: [] });

    await page.getByRole("button", { name: "Restart" }).click();
    await page.getByRole("textbox", { name: "Seed" }).fill("7");
    await page.keyboard.press("Enter");
    await expect(clock(page)).toHaveValue("0:00.00");
});

test("of a thousand lanes, only those on view are asked for", async ({ page, open }) => {
    const asked = new Set<string>();
    page.on("request", (request) => {
        if (!request.url().endsWith("/api/lanes")) return;
        for (const who of (request.postDataJSON() as { who: string[] }).who) asked.add(who);
    });
    const studio = await open(pasture(998));
    await studio.call("step", { by: 8 });
    const lanes = page.getByRole("group", { name: /^Lane of/ });
    await expect(lanes.first()).toContainText("flee");

    await page.getByRole("button", { name: "Troubled characters first" }).click();
    await expect(lanes.first()).toContainText("shaun");
    await page.getByRole("searchbox", { name: /Filter the lanes/ }).fill("sheep extra997");
    await expect(lanes).toHaveCount(1);
    await expect(lanes).toContainText("graze");
    expect(asked.size).toBeLessThan(20);
});
