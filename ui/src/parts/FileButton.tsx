import { type ReactNode, useId } from "react";

interface Props {
  onFiles: (files: File[]) => void;
  multiple?: boolean;
  children: (choose: () => void) => ReactNode;
}

/** Lets any button open the system's file picker. */
export function FileButton({ onFiles, multiple, children: button }: Props): ReactNode {
  const id = useId();
  return (
    <>
      {button(() => document.getElementById(id)?.click())}
      <input
        id={id}
        type="file"
        hidden
        multiple={multiple}
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          // Or choosing the same file again would be no change.
          target.value = "";
        }}
      />
    </>
  );
}
