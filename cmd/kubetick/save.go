package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/kubetick/kubetick/internal/file/saved"
	"github.com/kubetick/kubetick/internal/frontend/serve"
)

func saveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "save FILE",
		Short: "Write a served cluster to a file, for --load",
		Long: `Write a served cluster to a file, for kubetick serve --load or kubetick run --load.
The server goes on. The file holds the cluster's Secrets, so only you may read it.`,
		Args: cobra.ExactArgs(1),
	}
	kubeconfig := kubeconfigFlag(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		if args[0] == "-" {
			return noStream("save")
		}
		return saved.Output.Write(command.Context(), args[0], func(to io.Writer) error { return serve.Save(command.Context(), kubeconfig(), to) })
	}
	return command
}
