// Draws the stage, whenever there is something new to see.
import { computed, effect, signal } from "@preact/signals";
import { Group, Scene, WebGLRenderer } from "three";
import type { Name, Point, Speech, Status, Vec } from "../protocol";
import { selected } from "../state/attention";
import { frame, isPlaying, members, player, stageSet, view } from "../state/show";
import { Ground } from "./art/ground";
import { discard } from "./art/kit";
import { Lighting } from "./art/lighting";
import { Markers, type Outline } from "./art/markers";
import { makeObstacles } from "./art/obstacles";
import { type Player, Troupe } from "./art/troupe";
import { Between } from "./between";
import { Camera } from "./camera";
import { Lettering } from "./lettering";
import { captionsFor } from "./captions";
import { distance } from "./maths";
import { paintOnTheStage, paintRegions } from "./outlook/painting";
import { bearing, outlook, settings, shot } from "./staging";

// In pixels. A click this near to a figure is on it.
const REACH_OF_A_CLICK = 14;
// A cast of no more than this is asked for whole, so that the camera can go after anyone.
const SMALL_CAST = 150;
// In seconds. The time since the last drawing means nothing after a rest.
const FIRST_STEP = 1 / 60;
// In characters a second, as on the stage.
const SPEAKING_RATE = 15;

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
    private readonly captions: Lettering;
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
        this.captions = new Lettering(layer);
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
            (name === star.peek() ||
                this.camera.isHidden(spot, [
                    ...this.obstacles.children,
                    ...(this.ground.peek()?.object.children ?? []),
                ]))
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
        const elapsed = drawn.isResting ? FIRST_STEP : (at - drawn.at) / 1000;
        between.advance(elapsed);
        const speech = latest.speech.filter(({ begins }) => begins <= between.time);
        this.pose(latest.status, speech);

        const isSmall = set.members.length <= SMALL_CAST;
        const bodies = this.players.filter(({ member }) => isSmall && member.sort === "body");
        const spots = bodies.map(({ figure }) => figure.at);
        const isFilming = camera.film(shot.peek(), set, spots, this.find(star.peek()), elapsed);
        bearing.value = camera.bearing;
        view.value = { focus: star.peek() ?? undefined, ...camera.viewOf(isSmall ? null : set) };

        const ringed = shot.peek() === "eyes" ? undefined : this.find(selected.peek());
        this.markers.show(set, ringed, this.outline.peek());
        this.lighting.show(latest.light, camera.centre, camera.span * 1.3);
        this.layer.parentElement?.style.setProperty("--light", latest.light.level.toFixed(2));
        this.renderer.render(this.scene, camera.lens);
        const locate = (who: Player, height: number): Point | null => this.locate(who, height);
        this.captions.show(captionsFor(this.players, speech, locate), this.size);

        const isResting = !isFilming && !between.isMoving && !latest.status.playing;
        this.drawn = { at, time: between.time, cut: latest.status.cut, isResting };
        if (!isResting) this.redraw();
    }

    private find(name: Name | null): Player | undefined {
        return this.players.find(({ figure }) => figure.name === name);
    }

    private pose({ cut, playing }: Status, speech: Speech[]): void {
        const { between, camera, drawn } = this;
        const { time } = between;
        const { centre, span } = camera;
        const isInMotion = cut === drawn.cut && time >= drawn.time && (playing || between.isMoving);
        const unfinished = speech.filter(
            ({ line, begins }) => time < begins + line.length / SPEAKING_RATE,
        );
        const [focus, isInside] = [star.peek(), shot.peek() === "eyes"];
        this.players = this.troupe.show(
            between.figures(),
            members.peek(),
            { centre: [centre.x, centre.y], span, focus, hidden: isInside ? focus : null },
            {
                time,
                elapsed: isInMotion ? time - drawn.time : Infinity,
                speakers: new Set(unfinished.map(({ who }) => who)),
                audience: isInside || shot.peek() === "top" ? null : camera.bearing,
                settings: settings.peek(),
            },
        );
    }
}
