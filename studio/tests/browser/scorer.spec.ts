import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Locator } from "@playwright/test";
import { command, expect, test } from "../support/browser";
import { button, enter, pick } from "../support/filling";

function emptyTeam(): string {
    const folder = mkdtempSync(join(tmpdir(), "greenroom-"));
    execFileSync(command, ["new", "--soccer", folder]);
    const script = readFileSync(join(folder, "team.role"), "utf8");
    rmSync(folder, { recursive: true });
    return script;
}

async function drag(handle: Locator, pixels: number): Promise<void> {
    const { x, y, width, height } = (await handle.boundingBox())!;
    const { mouse } = handle.page();
    await mouse.move(x + width / 2, y + height / 2);
    await mouse.down();
    await mouse.move(x + width / 2 + pixels, y, { steps: 2 });
    await mouse.up();
}

test("a coach builds a scorer from an empty team, by forms alone", async ({ page, open }) => {
    const studio = await open({
        files: { "team.role": emptyTeam() },
        args: ["--unopposed", "--paused"],
    });
    const score = page.getByLabel("Score", { exact: true });
    await studio.call("step", { by: 2 });
    await expect(score).toHaveText("0 – 0");
    await page.getByRole("tab", { name: "Forms" }).click();
    const contents = page.getByRole("navigation", { name: "Contents" });
    const row = (name: string): Locator => page.getByRole("listitem", { name, exact: true });

    await button(page, "New behaviour").click();
    await enter(page, "Name", "Chase the ball");
    await pick(button(page, "+ Add a behaviour"), "run to meet");
    await pick(button(row("intercept"), "always…"), "ball in play");
    await expect(button(row("intercept"), "the ball is in play")).toBeVisible();
    await button(row("intercept"), "Remove this condition").click();

    await button(contents, "play").click();
    await button(page, "New behaviour").click();
    await page.getByRole("textbox", { name: "Name", exact: true }).fill("Go for goal");
    await button(page.getByRole("group", { name: "New behaviour" }), "always…").click();
    await page.keyboard.type("the ball is at my feet");
    await button(page, "Make a new phrase from a sensor…").click();
    await pick(button(page, "choose a sensor…"), "ball distance");
    const [trueAt, falseAt] = ["True at", "False at"].map((name) =>
        page.getByRole("slider", { name }),
    );
    await drag(trueAt!, -22);
    await drag(falseAt!, -150);
    const corners = await Promise.all(
        [trueAt!, falseAt!].map((each) => each.getAttribute("aria-valuenow")),
    );
    expect(corners.map(Number)).toEqual([expect.closeTo(1, 0), expect.closeTo(3.3, 0)]);
    await button(page, "Make the phrase").click();
    await button(page, "Create").click();
    await button(page, "Run in order").click();
    await pick(button(page, "+ Add a step"), "shoot");
    await button(row("shoot"), "+ at").click();
    await enter(row("shoot"), "at y", "3");
    await expect.poll(() => studio.read("team.role")).toContain("shoot(at: (52.5, 3))");

    await button(contents, "play").click();
    await enter(row("go for goal"), "maximum", "100");
    await enter(row("go for goal"), "rise", "900");
    await expect.poll(() => studio.read("team.role")).toContain("0..100 rise 900/s");
    await expect(
        row("go for goal").getByRole("img", { name: /Preview: Full in 0.14 s/ }),
    ).toBeVisible();
    await expect(page.getByRole("status", { name: "Saving" })).toHaveText(
        "Saved. The cast has reloaded.",
    );
    expect(await studio.read("team.role")).toContain(
        `ramp(ball_distance, ${corners[1]}, ${corners[0]})`,
    );

    await button(contents, "formation").click();
    await enter(page, "formation 2 x", "-30");
    await expect.poll(() => studio.read("team.role")).toContain("[(-50, 0), (-30, -7),");
    await button(contents, "play").click();

    // It is the same match still.
    expect((await studio.call("frame", {})).status.now).toBeGreaterThanOrEqual(2);
    await page.getByLabel("Character", { exact: true }).selectOption("player9");
    await studio.call("step", { by: 1 });
    await expect(row("chase the ball").getByRole("meter")).toHaveAttribute("data-winning", "true");
    await studio.call("step", { by: 60 });
    await expect(score).toHaveText(/^[1-9]\d* – 0$/);
    await button(contents, "the ball is at my feet").click();
    await expect(page.getByRole("group", { name: "Curve" })).toContainText(/now [\d.]+: \d+% true/);
});
