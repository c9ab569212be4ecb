# Where zsh's plugin managers look.
\builtin source "${${(%):-%x}:A:h}/shell/cc-shell.plugin.zsh"
