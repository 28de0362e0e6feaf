// Plans the spec of the current folder, for test_commands.py.

import { planFromPath, readSecretsFromPath } from "rollproof";

planFromPath("spec.json", { secrets: await readSecretsFromPath("spec.json") });
