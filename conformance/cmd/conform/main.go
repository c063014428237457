// Conform compares kubetick with a real Kubernetes control plane, which it starts
// on loopback and stops again. The README of the conformance folder describes it.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"k8s.io/klog/v2"
)

func main() {
	klog.SetLogger(logr.Discard()) // Watches complain whenever a control plane is stopped.
	// Each of these would otherwise end the program before it had stopped its servers.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	err := newCommand().ExecuteContext(ctx)
	if stop(); err != nil {
		os.Exit(1)
	}
}

func newCommand() *cobra.Command {
	r := &runner{}
	root := &cobra.Command{
		Use: "conform", Short: "Compare kubetick with a real Kubernetes control plane", SilenceUsage: true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error { return r.prepare(cmd.Context(), cmd.OutOrStdout()) },
	}
	root.PersistentFlags().StringVar(&r.programs, "bin", "", "the folder of etcd, kube-apiserver, kube-controller-manager, kube-scheduler, kubelet and kubectl (default: PATH)")
	root.PersistentFlags().IntVar(&r.planes, "planes", 1, "cases that record and recheck play at a time, each on a control plane of its own")
	var seeds, keep string
	random := &cobra.Command{
		Use: "random --seeds A-B", Short: "Play random scenarios on both, and compare their steady states", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return r.random(seeds, keep) },
	}
	random.Flags().StringVar(&seeds, "seeds", "1-20", seedsUsage)
	random.Flags().IntVar(&r.jobs, "jobs", 16, "scenarios that share the control plane at a time")
	random.Flags().StringVar(&keep, "keep", "", "a folder in which to write each scenario and the real transcripts")
	root.AddCommand(
		caseFiles.command("record CASE...", "Play cases twice on Kubernetes, and write NAME.recorded if both runs agree", cobra.MinimumNArgs(1), r.record),
		caseFiles.command("recheck [CASE...]", "Play recorded cases on Kubernetes again", cobra.ArbitraryArgs, r.recheck),
		caseFiles.command("check [CASE...]", "Play recorded cases on kubetick", cobra.ArbitraryArgs, r.check),
		random,
		newLivesCommand(r),
		&cobra.Command{
			Use: "serve", Short: "Run a real control plane until interrupted, and print the path of its kubeconfig", Args: cobra.NoArgs,
			RunE: func(*cobra.Command, []string) error { return r.serve() },
		},
	)
	return root
}
