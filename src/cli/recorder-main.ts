// The recorder, which shell/recorder.sh starts.
// Usage: recorder.js MODE SHELL_PID KEEPER_PID TERMINAL_MODES OPEN_FILES
import { startRecorder } from "../recorder/start.ts";

const [mode = "", shellPid, keeperPid, modes = "", openFiles = ""] = process.argv.slice(2);
void startRecorder({ mode, shellPid: Number(shellPid), keeperPid: Number(keeperPid), modes, openFiles });
