// What a turn's results are of: files, videos and pictures. Only a built-in tool's count.

import { isRecord, type Schema } from "../api/types";
import { fileName } from "../text/format";
import type { Step, Turn } from "./turn";

export type FileHit = Pick<Schema["Hit"], "path" | "name"> & Partial<Schema["Hit"]>;

export interface Video {
  id: string;
  title: string;
  channel?: string | null;
  duration_s?: number | null;
  views?: number | null;
  age_s?: number | null;
}

export interface Picture {
  path: string;
  interaction_id?: string;
}

export type Things =
  | { kind: "files"; files: FileHit[]; more: number; near?: FileHit[] }
  | { kind: "videos"; videos: Video[] }
  | { kind: "pictures"; pictures: Picture[] };

/** All that a reply could be citing. */
export interface Sources {
  files: FileHit[];
  videos: Video[];
  /** The ids of the videos whose captions were read. */
  watched: string[];
  /** What was read of them: captions and summaries, with their times. */
  captions: unknown[];
}

const WATCHERS = ["get_transcript", "summarize_video"];

/** Where Jipsa saves the images that a server sends. */
const RECEIVED = /^(?:\/|[A-Z]:\\).*[\\/]received[\\/][0-9a-f]{32}\.(?:png|jpg|webp)$/gm;

/** The cards that stand for a step's result, if it has any. */
export function thingsOf(step: Step, turn: Turn): Things | undefined {
  const results = step.state === "ok" ? step.results.filter(isRecord) : [];
  if (!results.length && step.tool !== "pick") return undefined;
  switch (step.tool) {
    case "search_files":
    case "find_files": {
      const found = results as { hits?: FileHit[]; near?: FileHit[]; total?: number }[];
      const files = found.flatMap((it) => it.hits ?? []);
      const total = found.reduce((sum, it) => sum + (it.total ?? 0), 0);
      const near = found.flatMap((it) => it.near ?? []);
      return { kind: "files", files, more: Math.max(0, total - files.length), near };
    }
    case "search_videos":
    case "list_channel_videos": {
      const videos = (results as { videos?: Video[] }[]).flatMap((it) => it.videos ?? []);
      return videos.length ? { kind: "videos", videos } : undefined;
    }
    case "get_video_info":
      return { kind: "videos", videos: step.results as Video[] };
    case "generate_image":
    case "edit_image":
    case "edit_local_image":
      return { kind: "pictures", pictures: step.results as Picture[] };
    case "pick":
      return picked(step, sourcesOf(turn));
    default:
      return undefined;
  }
}

export const receivedPictures = (step: Step): Picture[] =>
  step.tool.includes("/") ? (step.said?.match(RECEIVED) ?? []).map((path) => ({ path })) : [];

export function sourcesOf(turn: Turn): Sources {
  const steps = turn.steps.filter((step) => step.tool !== "pick" && step.state === "ok");
  const things = steps.map((step) => thingsOf(step, turn));
  const given = (key: string, ...tools: string[]): string[] =>
    steps.flatMap(({ tool, calls }) =>
      tools.includes(tool) ? calls.map((it) => String(it[key])) : [],
    );
  const read = given("path", "read_file").map((path) => ({ path, name: fileName(path) }));
  const found: FileHit[] = things.flatMap((it) => (it?.kind === "files" ? it.files : []));
  return {
    files: [...found, ...read.filter(({ path }) => !found.some((it) => it.path === path))],
    videos: things.flatMap((it) => (it?.kind === "videos" ? it.videos : [])),
    watched: given("video", ...WATCHERS).flatMap(videoId),
    captions: steps.flatMap(({ tool, results }) => (WATCHERS.includes(tool) ? results : [])),
  };
}

function picked(step: Step, { files, videos }: Sources): Things | undefined {
  const chosen = step.results.flat().filter(isRecord);
  const ofFiles = chosen.flatMap(({ path }) => files.find((it) => it.path === path) ?? []);
  const ofVideos = chosen.flatMap(({ id }) => videos.find((it) => it.id === id) ?? []);
  if (ofFiles.length) return { kind: "files", files: ofFiles, more: 0 };
  return ofVideos.length ? { kind: "videos", videos: ofVideos } : undefined;
}

const videoId = (idOrUrl: string): string[] =>
  /(?:^|[?&]v=|\/)([\w-]{11})(?:$|[?&#])/.exec(idOrUrl)?.slice(1) ?? [];
