import { type ComponentProps, type ReactNode, useId } from "react";

type Text<Tag extends "input" | "textarea"> = Omit<ComponentProps<Tag>, "onChange"> & {
  label: string;
  onChange: (value: string) => void;
};

/** Names, paths and keys are not prose. */
const VERBATIM = { autoComplete: "off", autoCapitalize: "off", spellCheck: false };

export function Field({ label, onChange, ...rest }: Text<"input">): ReactNode {
  return (
    <label className="field">
      <span>{label}</span>
      <input {...VERBATIM} {...rest} onChange={(event) => onChange(event.target.value)} />
    </label>
  );
}

export function CodeField({ label, onChange, ...rest }: Text<"textarea">): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <textarea
        id={id}
        {...VERBATIM}
        {...rest}
        onChange={(event) => onChange(event.target.value)}
      />
    </div>
  );
}

interface TickProps extends Omit<ComponentProps<"input">, "onChange"> {
  onChange: (checked: boolean) => void;
}

export function Tick({ children, onChange, ...rest }: TickProps): ReactNode {
  return (
    <label className="tick">
      <input type="checkbox" {...rest} onChange={(event) => onChange(event.target.checked)} />
      <span>{children}</span>
    </label>
  );
}

interface ChoiceProps<Value extends string> {
  label: string;
  /** Each value, with its caption. */
  options: Record<Value, string>;
  value: Value;
  onChange: (value: Value) => void;
  /** Leaves the label to screen readers. */
  bare?: boolean;
}

/** A few options, all in view. */
export function Choice<Value extends string>(props: ChoiceProps<Value>): ReactNode {
  const { label, options, value, onChange, bare } = props;
  const name = useId();
  return (
    <fieldset className="field">
      <legend className={bare ? "unseen" : undefined}>{label}</legend>
      <div className="choice">
        {(Object.keys(options) as Value[]).map((option) => (
          <label key={option}>
            <input
              type="radio"
              name={name}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            {options[option]}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Form(props: { onSubmit: () => void; children: ReactNode }): ReactNode {
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        event.stopPropagation();
        props.onSubmit();
      }}
    >
      {props.children}
    </form>
  );
}

/** The list with or without an item. */
export const toggled = <T,>(list: T[], item: T, isIn: boolean): T[] => [
  ...list.filter((other) => other !== item),
  ...(isIn ? [item] : []),
];
