import { execa } from "execa";

/** Returns what gives the terminal its present modes back, for after a program that may die in modes of its own. */
export async function noteModes(): Promise<() => Promise<void>> {
  const options = { stdin: "inherit", reject: false, cleanup: false } as const;
  const { failed, stdout: modes } = await execa("stty", ["-g"], options);
  return async () => {
    if (!failed) await execa("stty", [modes], options);
  };
}
