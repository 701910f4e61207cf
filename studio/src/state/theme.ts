import { effect, signal } from "@preact/signals";

export type Theme = "light" | "dark";

const KEY = "greenroom.theme";

function usualTheme(): Theme {
    const chosen = localStorage.getItem(KEY);
    if (chosen === "light" || chosen === "dark") return chosen;
    return matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
}

export const theme = signal<Theme>(usualTheme());

export function switchTheme(): void {
    theme.value = theme.value === "dark" ? "light" : "dark";
    localStorage.setItem(KEY, theme.value);
}

effect(() => {
    document.documentElement.dataset.theme = theme.value;
});
