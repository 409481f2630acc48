interface Props<Option> {
  label: string;
  options: Option[];
  value: Option;
  onChoose(option: NoInfer<Option>): void;
}

export function Choice<Option extends string>({ label, options, value, onChoose }: Props<Option>) {
  return (
    <select aria-label={label} value={value} onChange={(event) => onChoose(event.currentTarget.value as Option)}>
      {options.map((option) => (
        <option key={option}>{option}</option>
      ))}
    </select>
  );
}
