// Draws the stage, whenever there is something new to see.
import { computed, effect, signal } from "@preact/signals";
import { Group, Scene, WebGLRenderer } from "three";
import type { Name, Point, StageSet, Vec, View } from "../protocol";
import { lookInto, selected } from "../state/attention";
import { frame, isPlaying, members, player, stageSet, view } from "../state/show";
import { Ground } from "./art/ground";
import { discard } from "./art/kit";
import { Lighting } from "./art/lighting";
import { Markers, type Outline } from "./art/markers";
import { makeObstacles } from "./art/obstacles";
import { type Player, Troupe } from "./art/troupe";
import { Between } from "./between";
import { Camera } from "./camera";
import { Captions } from "./captions";
import { distance } from "./maths";
import { paintOnTheStage, paintRegions } from "./outlook/painting";
import { bearing, outlook, settings, shot } from "./staging";

// In pixels. A click this near to a figure is on it.
const REACH_OF_A_CLICK = 14;
// A cast of no more than this is asked for whole, so that the camera can go after anyone.
const SMALL_CAST = 150;

/** Whom the camera follows or looks through. */
export const star = computed(() =>
    shot.value === "eyes" ? (player.value ?? selected.value) : (selected.value ?? player.value),
);

const openObstacles = computed(() => frame.value?.open.join() ?? "");
// A paused server sends the same frame again and again, and it need not be drawn each time.
const frameOrText = computed(() => (isPlaying.value ? frame.value : JSON.stringify(frame.value)));
const steadyFrame = computed(() => (frameOrText.value ? frame.peek() : null));
const regions = computed(() =>
    JSON.stringify(
        frame.value?.figures.filter(({ name }) => members.value.get(name)?.sort === "region"),
    ),
);

export class Theatre {
    readonly camera = new Camera();
    readonly outline = signal<Outline | null>(null);
    private readonly renderer: WebGLRenderer;
    private readonly scene = new Scene();
    private readonly between = new Between();
    private readonly troupe = new Troupe();
    private readonly lighting = new Lighting();
    private readonly markers = new Markers();
    private readonly captions: Captions;
    private readonly ground = signal<Ground | null>(null);
    private readonly stops: (() => void)[];
    private obstacles = new Group();
    private players: Player[] = [];
    private size: Point = [1, 1];
    private request: number | null = null;
    private drawn = { at: 0, time: 0, cut: -1, isResting: true };

    /** Throws if the browser cannot draw in 3D. */
    constructor(
        readonly canvas: HTMLCanvasElement,
        private readonly layer: HTMLElement,
    ) {
        this.renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
        this.renderer.shadowMap.enabled = true;
        this.captions = new Captions(layer);
        this.scene.add(this.troupe.object, this.lighting.object, this.markers.object);
        const resizing = new ResizeObserver(() => this.resize());
        resizing.observe(layer);
        this.stops = [
            () => resizing.disconnect(),
            ...this.followTheSet(),
            ...this.followTheAction(),
        ];
    }

    close(): void {
        for (const stop of this.stops) stop();
        if (this.request !== null) cancelAnimationFrame(this.request);
        this.renderer.dispose();
    }

    redraw(): void {
        this.request ??= requestAnimationFrame((at) => this.draw(at));
    }

    /** `spot` is in pixels. */
    groundAt([x, y]: Point): Point | null {
        const set = stageSet.peek();
        const point = set && this.camera.groundAt([x / this.size[0], y / this.size[1]], set);
        const isInside = (axis: 0 | 1): boolean =>
            !!set &&
            !!point &&
            Math.abs(point[axis] - set.origin[axis] - set.size[axis] / 2) <= set.size[axis] / 2;
        return isInside(0) && isInside(1) ? point : null;
    }

    bodyAt(spot: Point): Name | null {
        let nearest = { name: null as Name | null, gap: REACH_OF_A_CLICK };
        for (const each of this.players) {
            const [middle, feet] = [this.locate(each, each.height / 2), this.locate(each, 0)];
            if (each.member.sort !== "body" || !middle || !feet) continue;
            const gap = distance(spot, middle) - distance(middle, feet);
            if (gap < nearest.gap) nearest = { name: each.figure.name, gap };
        }
        return nearest.name;
    }

    private followTheSet(): (() => void)[] {
        const place = (object: Group): (() => void) => {
            this.scene.add(object);
            this.redraw();
            return () => discard(object);
        };
        return [
            effect(() => {
                if (!stageSet.value) return undefined;
                const ground = new Ground(stageSet.value, settings.value.ground);
                this.ground.value = ground;
                this.troupe.forget();
                this.camera.setUsualPitch(settings.value.pitch);
                return place(ground.object);
            }),
            effect(() => {
                const open = new Set(openObstacles.value.split(","));
                const standing = stageSet.value?.obstacles.filter((_, at) => !open.has(String(at)));
                this.obstacles = makeObstacles(standing ?? []);
                return place(this.obstacles);
            }),
            effect(() => {
                const seen = outlook.value;
                const figures = (seen ? steadyFrame.value : frame.peek())?.figures ?? [];
                const [cast, who] = [members.value, selected.value];
                this.ground.value?.chalk(
                    !seen && regions.value === "[]"
                        ? null
                        : (pen) => {
                              paintRegions(pen, figures, cast);
                              if (seen) paintOnTheStage(pen, seen, figures, who);
                          },
                );
                this.redraw();
            }),
        ];
    }

    private followTheAction(): (() => void)[] {
        return [
            steadyFrame.subscribe((latest) => {
                if (latest) this.between.add(latest);
                this.redraw();
            }),
            ...[shot, star, this.outline].map((each) => each.subscribe(() => this.redraw())),
        ];
    }

    private resize(): void {
        this.size = [Math.max(this.layer.clientWidth, 1), Math.max(this.layer.clientHeight, 1)];
        this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
        this.renderer.setSize(...this.size, false);
        this.camera.lens.aspect = this.size[0] / this.size[1];
        this.redraw();
    }

    private locate({ figure: { at, name } }: Player, height: number): Point | null {
        const spot: Vec = [at[0], at[1], at[2] + height];
        if (
            shot.peek() === "eyes" &&
            (name === star.peek() || this.camera.isHidden(spot, this.obstacles))
        )
            return null;
        const point = this.camera.project(spot);
        if (!point?.every((part) => part > -0.03 && part < 1.03)) return null;
        return [point[0] * this.size[0], point[1] * this.size[1]];
    }

    private draw(at: number): void {
        this.request = null;
        const [set, latest] = [stageSet.peek(), this.between.latest];
        if (!set || !latest) return;
        const { between, camera, drawn } = this;
        const waited = at - drawn.at;
        const elapsed = drawn.isResting ? Math.min(waited, 50) / 1000 : waited / 1000;
        between.advance(elapsed);

        const { cut, playing } = latest.status;
        const isInMotion =
            cut === drawn.cut && between.time >= drawn.time && (playing || between.isMoving);
        const speech = latest.speech.filter(({ begins }) => begins <= between.time);
        const focus = star.peek();
        const centre = camera.centre;
        this.players = this.troupe.show(
            between.figures(),
            members.peek(),
            {
                centre: [centre.x, centre.y],
                span: camera.span,
                focus,
                hidden: shot.peek() === "eyes" ? focus : null,
            },
            {
                time: between.time,
                elapsed: isInMotion ? between.time - drawn.time : Infinity,
                speakers: new Set(
                    speech
                        .filter(({ line, begins }) => between.time < begins + line.length / 15)
                        .map(({ who }) => who),
                ),
                audience: shot.peek() === "eyes" || shot.peek() === "top" ? null : camera.bearing,
                settings: settings.peek(),
            },
        );
        const find = (name: Name | null): Player | undefined =>
            this.players.find(({ figure }) => figure.name === name);
        const isSmall = set.members.length <= SMALL_CAST;
        const cast = isSmall ? this.players.filter(({ member }) => member.sort === "body") : [];
        const isFilming = camera.film(
            shot.peek(),
            set,
            cast.map(({ figure }) => figure.at),
            find(focus),
            elapsed,
        );
        this.lighting.show(latest.light, camera.centre, camera.span * 1.3);
        this.markers.show(
            set,
            shot.peek() === "eyes" ? undefined : find(selected.peek()),
            this.outline.peek(),
        );
        this.renderer.render(this.scene, camera.lens);
        this.layer.parentElement?.style.setProperty("--light", latest.light.level.toFixed(2));
        this.captions.show(
            {
                players: this.players,
                speech,
                chosen: selected.peek(),
                me: latest.player,
                meters: settings.peek().meters,
                locate: (who, height) => this.locate(who, height),
                choose: lookInto,
            },
            this.size,
        );
        bearing.value = camera.bearing;
        view.value = this.viewToAskFor(set, isSmall);

        const isResting = !isFilming && !between.isMoving && !playing;
        this.drawn = { at, time: between.time, cut, isResting };
        if (!isResting) this.redraw();
    }

    private viewToAskFor(set: StageSet, isSmall: boolean): View {
        const { x, y } = this.camera.centre;
        const whole: View = { centre: [x, y], focus: star.peek() ?? undefined };
        if (isSmall) return whole;
        // A margin lets those who are about to come into view do so smoothly.
        const corners = [
            [-0.15, -0.15],
            [1.15, -0.15],
            [-0.15, 1.15],
            [1.15, 1.15],
        ] as Point[];
        const spots = corners.flatMap((corner) => {
            const spot = this.camera.groundAt(corner, set);
            return spot ? [spot] : [];
        });
        if (spots.length < corners.length) return whole;
        const bound = (pick: (...values: number[]) => number): Point => [
            pick(...spots.map((spot) => spot[0])),
            pick(...spots.map((spot) => spot[1])),
        ];
        return { ...whole, from: bound(Math.min), to: bound(Math.max) };
    }
}
