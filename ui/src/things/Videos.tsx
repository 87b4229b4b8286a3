import { Play, X } from "lucide-react";
import type { ReactNode } from "react";
import { create } from "zustand";

import { reachJipsa } from "../api/client";
import type { Schema } from "../api/types";
import { IconButton } from "../parts/Button";
import { complain } from "../parts/Toasts";
import { shell } from "../shell";
import { useText } from "../text";
import { ago, clock, compact } from "../text/format";
import { Cards } from "./Cards";

/** `times` makes a second click on the same timestamp seek again. */
const usePlaying = create<{ address?: string; times: number }>(() => ({ times: 0 }));

export function play(id: string, second = 0): void {
  // The app has a window for it, where YouTube's frame has none of this one's rights.
  if (shell) return void shell.play(id, second).catch(complain);
  const address = `/player?${new URLSearchParams({ v: id, t: String(second) }).toString()}`;
  // The frame has this page's rights, so it must not come from another program on the port.
  const show = (): void => usePlaying.setState(({ times }) => ({ address, times: times + 1 }));
  reachJipsa().then(show, complain);
}

export function Player(): ReactNode {
  const t = useText();
  const { address, times } = usePlaying();
  return (
    address && (
      <section className="player" aria-label={t("things_player")}>
        <iframe
          key={times}
          title={t("things_player")}
          src={address}
          allow="autoplay *; encrypted-media *; fullscreen *"
        />
        <IconButton
          icon={X}
          label={t("close")}
          onClick={() => usePlaying.setState({ address: undefined })}
        />
      </section>
    )
  );
}

export function Videos({ videos }: { videos: Schema["VideoCard"][] }): ReactNode {
  return (
    <Cards>
      {videos.map((video, at) => (
        <VideoCard key={at} video={video} />
      ))}
    </Cards>
  );
}

function VideoCard({ video }: { video: Schema["VideoCard"] }): ReactNode {
  const t = useText();
  const { id, title, channel, duration_s: duration, views, age_s: age } = video;
  const details = [
    channel,
    views && t("things_views", { count: views, short: compact(views, t) }),
    age && ago(age, t),
  ];
  return (
    <li className="card">
      <span className="poster">
        <Play />
        {duration ? clock(duration) : null}
      </span>
      <div className="grow">
        <button
          type="button"
          className="title"
          aria-label={t("things_play", { title })}
          onClick={() => play(id)}
        >
          {title}
        </button>
        <p className="details">{details.filter(Boolean).join(" · ")}</p>
      </div>
    </li>
  );
}
