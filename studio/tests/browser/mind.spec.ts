import type { Page } from "@playwright/test";
import { expect, type Studio, test } from "../support/browser";
import { MARKUP, pasture } from "../support/pasture";

async function lookInto(page: Page, studio: Studio, tab: RegExp): Promise<void> {
    await studio.call("step", { by: 4 });
    await expect(page.getByRole("textbox", { name: "Time" })).toHaveValue("0:04.00");
    await page.getByRole("group", { name: "Lane of dolly" }).getByRole("button").click();
    await page.getByRole("tab", { name: tab }).click();
}

test("--at and --who open on that character's reasons", async ({ page, open }) => {
    await open({ ...pasture(), args: ["--at", "4", "--who", "dolly"] });
    await expect(page.getByRole("textbox", { name: "Time" })).toHaveValue("0:04.00");
    await expect(page.getByRole("tab", { name: /why/i, selected: true })).toBeVisible();
    await expect(page.getByRole("tabpanel")).toContainText("flee");
});

test("a mind shows what runs and what gave way, by mouse and keyboard", async ({ page, open }) => {
    const studio = await open(pasture());
    await lookInto(page, studio, /mind/i);
    const section = (name: string) => page.getByRole("region", { name, exact: true });
    const item = (name: RegExp) => page.getByRole("treeitem", { name });

    await expect(item(/^run\(9\), running/)).toBeVisible();
    await expect(item(/suspended by (flee|run)/).first()).toContainText("legs taken by");
    await expect(section("Contests").getByRole("button", { name: /chew/ })).toContainText("0.80");
    await expect(section("Channels")).toContainText("run(9)");
    await expect(section("Active sensors")).toContainText("raining");
    await expect(section("Variables")).toContainText(MARKUP);
    await expect(section("Beliefs")).toContainText(MARKUP);
    await expect(page.locator("img[src=x]")).toHaveCount(0);
    await page.getByLabel("Filter the beliefs").fill("perceived");
    await expect(section("Beliefs")).toContainText("No belief has that in it.");

    await item(/^flee/).focus();
    await page.keyboard.press("ArrowLeft");
    await expect(item(/^run\(9\)/)).toHaveCount(0);
    await page.keyboard.press("End");
    await expect(item(/idle reactions/)).toBeFocused();
    await page.keyboard.press("ArrowRight");
    await expect(item(/whenever howl/)).toBeVisible();
    await page.keyboard.press("Home");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("list", { name: "Reasons" })).toContainText("howl");
});

test("a mind can be changed, and a bad change is explained", async ({
    page,
    open,
    expectedErrors,
}) => {
    expectedErrors.push(/status of 4\d\d/);
    const studio = await open(pasture());
    await lookInto(page, studio, /mind/i);
    const fear = page.getByRole("group", { name: "Plot of fear" });

    await fear.getByRole("button", { name: /Change fear/ }).click();
    await page.keyboard.type("lots\n");
    await expect(fear.getByRole("alert")).toContainText("lots");
    await fear.getByRole("textbox").fill("0.25");
    await page.keyboard.press("Enter");
    await expect(fear.getByRole("button", { name: /Change fear/ })).toHaveText("0.25");

    const flee = page.getByRole("treeitem", { name: /^flee/ });
    await flee.press("Delete");
    await expect(flee).toHaveCount(0);
    await page.getByRole("button", { name: "Give a goal" }).click();
    await page.keyboard.type("flee() priority 70\n");
    await expect(flee).toContainText("70");

    const cue = page.getByRole("textbox", { name: "Cue" });
    await cue.fill("give nobody howl");
    await cue.press("Enter");
    await expect(page.getByRole("alert").filter({ hasText: "nobody" })).toBeVisible();
    await expect(cue).toHaveValue("give nobody howl");

    const chart = fear.locator(".chart");
    const width = (await chart.boundingBox())?.width ?? 0;
    await chart.click({ position: { x: width / 20, y: 10 } });
    await expect(page.getByRole("textbox", { name: "Time" })).toHaveValue(/^0:01\./);
});

test("why follows seeks, holds while playing, and has a way back", async ({ page, open }) => {
    const studio = await open(pasture());
    await lookInto(page, studio, /why/i);
    const reasons = page.getByRole("list", { name: "Reasons" });
    const time = page.getByRole("textbox", { name: "Time" });
    await expect(reasons).toContainText("dolly has been doing run(9)");

    await page.getByRole("combobox", { name: /Ask about a goal/ }).fill("esc");
    await page.getByRole("option", { name: "escape" }).click();
    await expect(reasons).toContainText("dolly is not pursuing escape");
    await page.getByRole("button", { name: "Back to the earlier question" }).click();
    await expect(reasons).toContainText("dolly has been doing run(9)");

    await page.getByRole("button", { name: "Play", exact: true }).click();
    await expect.poll(async () => (await studio.call("frame", {})).status.now).toBeGreaterThan(6.5);
    await expect(time).not.toHaveValue(/^0:0[0-5]/);
    await expect(reasons).toContainText("dolly has been doing run(9)");
    await page.getByRole("button", { name: "Ask again" }).click();
    await expect(reasons).toContainText("dolly has been doing chew");

    await time.fill("3");
    await time.press("Enter");
    await expect(reasons).toContainText(MARKUP);
    await expect(page.locator("img[src=x]")).toHaveCount(0);
    await reasons.getByRole("button", { name: "Go to 0:02.0" }).first().click();
    await expect(time).toHaveValue("0:02.00");
});

test("a mind shows the plan that it has found, and its latest proof", async ({ page, open }) => {
    const studio = await open({ example: "lumber", args: ["--paused"] });
    const reasoning = page.getByRole("region", { name: "Reasoning", exact: true });
    const choose = (who: string) =>
        page
            .getByRole("group", { name: `Lane of ${who}` })
            .getByRole("button")
            .click();
    await studio.call("step", { by: 5 });
    await choose("jack");
    await page.getByRole("tab", { name: /mind/i }).click();
    await expect(reasoning).toContainText("Now jack does go(mill)");
    await studio.call("step", { by: 5 });
    await expect(reasoning).toContainText("Then jack does ask(greta, that location(smith))");
    await choose("magni");
    await expect(reasoning).toContainText("magni proved location(smith) == mill");
});
