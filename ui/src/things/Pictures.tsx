import { useQuery } from "@tanstack/react-query";
import { FolderOpen, Maximize2, Pencil } from "lucide-react";
import { type ReactNode, useCallback } from "react";

import { pictureAt } from "../api/client";
import { SETTLED } from "../api/queries";
import type { Picture } from "../api/types";
import { Button, IconButton } from "../parts/Button";
import { PageLink } from "../parts/PageLink";
import { Trouble } from "../parts/Trouble";
import { settings } from "../route";
import { useText } from "../text";
import { open } from "./opening";

interface Props {
  picture: Picture;
  onEdit: (picture: Picture) => void;
}

export function PictureCard({ picture, onEdit }: Props): ReactNode {
  const t = useText();
  const { path } = picture;
  const { data: bytes, error } = useQuery({
    queryKey: ["picture", path],
    queryFn: () => pictureAt(path),
    ...SETTLED,
  });
  const show = useCallback(
    (image: HTMLImageElement) => {
      if (bytes) image.src = URL.createObjectURL(bytes);
      return () => URL.revokeObjectURL(image.src);
    },
    [bytes],
  );
  if (error) return <Trouble error={error} />;
  return (
    <figure className="picture">
      {bytes && <img ref={show} alt={t("things_picture")} />}
      <figcaption className="row">
        <Button icon={Pencil} onClick={() => onEdit(picture)}>
          {t("things_edit")}
        </Button>
        <IconButton icon={Maximize2} label={t("things_open")} onClick={() => open(path)} />
        <IconButton icon={FolderOpen} label={t("things_reveal")} onClick={() => open(path, true)} />
        {picture.kept && <PageLink to={settings("model")}>{t("model_drawing_kept")}</PageLink>}
      </figcaption>
    </figure>
  );
}
