import { ArrowUp, FileText, Image, Paperclip, Square, TextCursorInput } from "lucide-react";
import { type ClipboardEvent, type ReactNode, useEffect, useLayoutEffect, useRef } from "react";

import { IconButton, Spinner } from "../parts/Button";
import { Chip } from "../parts/Chip";
import { FileButton } from "../parts/FileButton";
import { complain } from "../parts/Toasts";
import { useText } from "../text";
import { plain } from "../text/format";
import { open } from "../things/opening";
import { stop } from "../turns/live";
import {
  amend,
  attachFiles,
  attachText,
  COMPOSER,
  draftOf,
  focusComposer,
  useDraft,
} from "./draft";
import { sendDraft } from "./send";
import { ServerChoice } from "./ServerChoice";
import { Suggestions, useSuggestions } from "./Suggestions";
import { useEnter } from "./useEnter";

/** What is pasted beyond this is material, which gives no orders, and not the user's own words. */
const LONG_PASTE = 1000;
const LONGEST_SENTENCE = 32_000;

interface Props {
  name: string | null;
  isBusy: boolean;
}

export function Composer({ name, isBusy }: Props): ReactNode {
  const t = useText();
  const draft = useDraft(name);
  const box = useRef<HTMLTextAreaElement>(null);
  const suggestions = useSuggestions(draft.editing ? "" : draft.text);

  const openFile = (path: string): void => {
    if (draftOf(name).text) open(path);
    amend(name, { text: "" });
  };
  const enter = useEnter(() =>
    suggestions.chosen ? openFile(suggestions.chosen.path) : sendDraft(name),
  );
  const paste = (event: ClipboardEvent): void => {
    const { files } = event.clipboardData;
    const text = event.clipboardData.getData("text/plain");
    // Office programs copy a picture of the selection beside its text.
    if (text.length > LONG_PASTE) attachText(name, { name: t("composer_pasted"), text });
    else if (!text && files.length) attachFiles(name, [...files]);
    else return;
    event.preventDefault();
  };

  useEffect(focusComposer, [name]);
  useLayoutEffect(() => {
    if (!box.current) return;
    box.current.style.height = "0";
    box.current.style.height = `${box.current.scrollHeight}px`;
  }, [draft.text]);

  return (
    <div className="composer">
      <Suggestions {...suggestions} onOpen={openFile} />
      <Attachments name={name} />
      {draft.editing && <p className="details caution">{t("composer_editing_why")}</p>}
      <textarea
        id={COMPOSER}
        ref={box}
        rows={1}
        value={draft.text}
        aria-label={t("composer_label")}
        placeholder={t(
          `composer_placeholders.${draft.editing ? "editing" : draft.attachments.length ? "attached" : "empty"}`,
        )}
        {...suggestions.aria}
        onChange={(event) => amend(name, { text: event.target.value })}
        onPaste={paste}
        onCompositionEnd={enter.onCompositionEnd}
        onKeyDown={(event) => {
          suggestions.onKeyDown(event);
          enter.onKeyDown(event);
        }}
      />
      <div className="row">
        <FileButton multiple onFiles={(files) => attachFiles(name, files)}>
          {(choose) => (
            <IconButton icon={Paperclip} label={t("composer_attach")} onClick={choose} />
          )}
        </FileButton>
        <ServerChoice conversation={name} />
        <span className="grow" />
        <IconButton
          look="primary"
          icon={isBusy ? Square : ArrowUp}
          label={isBusy ? t("composer_stop") : t("composer_send")}
          disabled={!isBusy && (!draft.text.trim() || draft.reading.length > 0)}
          onClick={() => {
            if (isBusy && name !== null) stop(name).catch(complain);
            else sendDraft(name);
            focusComposer();
          }}
        />
      </div>
    </div>
  );
}

function Attachments({ name }: { name: string | null }): ReactNode {
  const t = useText();
  const { text, attachments, reading, editing } = useDraft(name);
  return (
    <div className="chips" aria-live="polite">
      {editing && (
        <Chip
          icon={Image}
          name={t("composer_editing", { name: editing.name })}
          onRemove={() => amend(name, { editing: undefined })}
        />
      )}
      {attachments.map((attachment, at) => (
        <Chip
          key={at}
          icon={FileText}
          name={attachment.name}
          onRemove={() => amend(name, { attachments: attachments.toSpliced(at, 1) })}
        >
          {attachment.name === t("composer_pasted") &&
            attachment.text.length <= LONGEST_SENTENCE && (
              <IconButton
                icon={TextCursorInput}
                label={t("composer_as_text")}
                onClick={() =>
                  amend(name, {
                    text: text + attachment.text,
                    attachments: attachments.toSpliced(at, 1),
                  })
                }
              />
            )}
        </Chip>
      ))}
      {reading.map((file, at) => (
        <span key={at} className="chip">
          <Spinner />
          <span>{t("composer_reading", { name: plain(file.name) })}</span>
        </span>
      ))}
    </div>
  );
}
