// The match as it is, and as one player believes it to be.
import { computed } from "@preact/signals";
import type { JSX } from "preact";
import type { Match, PlayerView } from "../protocol";
import { select, selected } from "../state/attention";
import { cut, frame, isPlaying, status } from "../state/show";
import { Aim, Ball, Cone, Shirt, TrueBall } from "./Pieces";
import { Pitch } from "./Pitch";
import { clockAt, nameOf } from "./team";

// A little longer than a cycle, so that the next has come before anything stops.
const GLIDE_MS = 135;
// Frames come no oftener than this, however fast the match.
const SHORTEST_GLIDE_MS = 60;

const glide = computed(() => {
    const speed = isPlaying.value ? (status.value?.speed ?? 1) : 1;
    return `${Math.max(GLIDE_MS / speed, SHORTEST_GLIDE_MS)}ms`;
});

function choosing({ ours, number }: { ours: boolean; number: number }): (() => void) | undefined {
    return ours && number > 0 ? () => select(nameOf(number)) : undefined;
}

function Scoreboard({ match: { side, score, cycle, mode } }: { match: Match }): JSX.Element {
    const badge = (ours: boolean): JSX.Element => (
        <span class="team-badge" data-ours={ours}>
            {ours ? "Us" : "Them"}
        </span>
    );
    return (
        <figcaption>
            {badge(side === "left")}
            <strong aria-label="Score">{score.join(" – ")}</strong>
            {badge(side === "right")}
            <span class="pitch-mode clipped">{mode}</span>
            <span class="quiet" title={`Cycle ${cycle}`}>
                {clockAt(cycle)}
            </span>
        </figcaption>
    );
}

function WholePitch({ match }: { match: Match }): JSX.Element {
    const chosen = match.players.find((it) => it.ours && nameOf(it.number) === selected.value);
    return (
        <figure>
            <Scoreboard match={match} />
            <Pitch label={match.isTrue ? "The true pitch" : "Where the team believes it is"}>
                <g key={cut.value}>
                    {chosen && <Cone key={chosen.number} of={chosen} />}
                    {match.players.map((player) => (
                        <Shirt
                            key={`${player.ours} ${player.number}`}
                            player={player}
                            isChosen={player === chosen}
                            onPress={choosing(player)}
                        />
                    ))}
                    {match.ball && <Ball key="ball" at={match.ball} />}
                </g>
                {!match.isTrue && (
                    <text class="pitch-note" y={31}>
                        The truth was not recorded. Each is where it believes it is.
                    </text>
                )}
            </Pitch>
        </figure>
    );
}

function Believed({ match, belief }: { match: Match; belief: PlayerView }): JSX.Element {
    const { self, players, ball, aim } = belief;
    return (
        <>
            <Cone of={self} />
            {aim && <Aim from={self.at} to={aim} />}
            <g>
                {players.map((player, index) => (
                    <Shirt
                        // With no number there is no telling who it was a cycle ago.
                        key={`${player.ours} ${player.number || `${index} ${player.at.join()}`}`}
                        player={player}
                        onPress={choosing(player)}
                    />
                ))}
            </g>
            <Shirt player={self} isChosen />
            {match.isTrue && match.ball && <TrueBall at={match.ball} />}
            {ball && <Ball {...ball} />}
        </>
    );
}

function ballNews({ ball }: PlayerView): string {
    return ball ? `ball ${(ball.age / 10).toFixed(1)}s ago` : "ball lost";
}

function OwnPitch({ match }: { match: Match }): JSX.Element {
    const who = selected.value;
    const belief = match.belief && nameOf(match.belief.self.number) === who ? match.belief : null;
    return (
        <figure>
            <figcaption>
                <strong>{who === null ? "Own view" : `${who}'s view`}</strong>
                <span class="pitch-mode quiet clipped" title="When it last had news of the ball">
                    {belief && ballNews(belief)}
                </span>
                {belief && <span class="quiet">stamina {Math.round(belief.stamina * 100)}%</span>}
            </figcaption>
            <Pitch label="The player's own view">
                {belief ? (
                    <Believed key={`${cut.value} ${who}`} match={match} belief={belief} />
                ) : (
                    <text class="pitch-note" y={-14}>
                        {who === null ? "Click one of our players." : "Nothing seen yet."}
                    </text>
                )}
            </Pitch>
        </figure>
    );
}

export function Pitches(): JSX.Element {
    const match = frame.value?.match;
    return (
        <div class="pitches" style={{ "--glide": glide.value }}>
            {match && <WholePitch match={match} />}
            {match && <OwnPitch match={match} />}
        </div>
    );
}
