import { expect, test } from "../support/browser";
import { rovers } from "../support/rovers";

test("any player's view and bars stand beside the true pitch", async ({ page, open }) => {
    const studio = await open(rovers());
    await studio.call("step", { by: 1.5 });
    const truth = page.getByRole("img", { name: "The true pitch" });
    const own = page.getByRole("img", { name: "The player's own view" });
    const bars = page.getByRole("region", { name: "Activations" });
    const lines = page.getByRole("radiogroup", { name: "The team" }).getByRole("radio");

    await expect(page.getByText("our kick off", { exact: true })).toBeVisible();
    await expect(truth.locator(".shirt")).toHaveCount(22);
    await expect(lines.nth(10)).toHaveAccessibleName("player11: play, attack, intercept");
    await expect(lines.nth(10)).toBeInViewport({ ratio: 1 });
    await expect(bars.getByRole("button", { name: /intercept/ })).toContainText(/[1-9]/);

    await truth.locator('.shirt[data-ours="true"][data-number="4"]').click();
    await expect(own.locator(".shirt:has(.shirt-ring)")).toHaveText("4");
    await expect(bars.locator('[data-winning="true"]')).toContainText("watch_ball");

    await lines.nth(3).focus();
    await page.keyboard.press("ArrowDown");
    await expect(own.locator(".shirt:has(.shirt-ring)")).toHaveText("5");
    await bars.getByRole("button", { name: /attack/ }).click();
    await expect(page.getByRole("list", { name: "Reasons" })).toContainText("number == 11");
});
