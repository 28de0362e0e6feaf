def completions(host, *words):
    """What the host's completion script would offer, and Cobra's directive."""
    *lines, directive = host("__complete", "rollproof", *words).stdout.splitlines()
    return [line.partition("\t")[0] for line in lines], directive


def heading(result):
    return result.stdout.splitlines()[0]
