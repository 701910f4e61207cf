// Whatever the user must be told, over the stage.
import { computed, signal, useSignalEffect } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { IconButton } from "../parts/Icon";
import { SETTINGS_FILE, settings, settingsFault } from "../stage/staging";
import { selected } from "../state/attention";
import { connection } from "../state/connection";
import { notice } from "../state/notices";
import { usePolled } from "../state/polling";
import { characters, isChangeable, members, player, status } from "../state/show";
import { PlaceLink } from "./PlaceLink";

const PROBLEMS_MS = 1000;

const trouble = computed(() => status.value?.trouble ?? null);
const isWelcomed = signal(false);

function Fault({ children }: { children: ComponentChildren }): JSX.Element {
    return (
        <p class="banner fault" role="alert">
            {children}
        </p>
    );
}

function Faults(): JSX.Element {
    const { reply } = usePolled("problems", {}, PROBLEMS_MS);
    const error = reply?.problems.find(({ kind }) => kind === "error");
    const { part } = settings.value;
    if (connection.value === "lost")
        return (
            <Fault>
                The Studio's server cannot be reached. Unsaved text is kept, and this page keeps
                trying.
            </Fault>
        );
    if (connection.value === "refused")
        return (
            <Fault>
                This address has no token, or that of another launch. Open the one that the command
                printed.
            </Fault>
        );
    return (
        <>
            {trouble.value && <Fault>{trouble.value}</Fault>}
            {error && (
                <Fault>
                    Not reloaded: {error.message}. The last good version plays on.{" "}
                    <PlaceLink place={error.line > 0 ? error : null} />
                </Fault>
            )}
            {part !== undefined &&
                isChangeable.value &&
                members.value.get(part)?.sort !== "body" && (
                    <Fault>
                        {SETTINGS_FILE} offers the part '{part}', but no body has that name.
                    </Fault>
                )}
            {settingsFault.value && (
                <Fault>
                    {SETTINGS_FILE} is not in use: {settingsFault.value.message}.{" "}
                    <PlaceLink
                        place={{
                            file: SETTINGS_FILE,
                            line: settingsFault.value.line,
                            column: 1,
                        }}
                    />
                </Fault>
            )}
        </>
    );
}

function Welcome(): JSX.Element | null {
    useSignalEffect(() => {
        if (selected.value !== null || player.value !== null) isWelcomed.value = true;
    });
    if (isWelcomed.value || characters.value.length === 0) return null;
    return (
        <div class="banner welcome" role="note">
            <span>
                {settings.value.welcome} <strong>Click anyone to ask why.</strong>
            </span>
            <IconButton
                icon="close"
                label="Dismiss the welcome"
                onPress={() => (isWelcomed.value = true)}
            />
        </div>
    );
}

export function Banners(): JSX.Element {
    const told = notice.value;
    return (
        <>
            <Welcome />
            <div class="banners">
                <Faults />
                <div role="log">
                    {told && (
                        <p class={told.isError ? "banner fault" : "banner"}>
                            {told.text} <span class="quiet">{told.help}</span>
                        </p>
                    )}
                </div>
            </div>
        </>
    );
}
