package controller_test

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/utils/ptr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

// This is as far as envtest gets, for comparison: with no controllers and no kubelet, the Database never becomes ready.
func TestOnEnvtest(t *testing.T) {
	if os.Getenv("KUBEBUILDER_ASSETS") == "" {
		t.Skip("KUBEBUILDER_ASSETS must name a folder that holds etcd and kube-apiserver")
	}
	options := ctrl.Options{Scheme: scheme}
	options.Metrics.BindAddress, options.Controller.SkipNameValidation = "0", ptr.To(true)

	env := &envtest.Environment{CRDDirectoryPaths: []string{"../config/crd"}}
	config, err := env.Start()
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, env.Stop()) })
	mgr, err := ctrl.NewManager(config, options)
	require.NoError(t, err)
	require.NoError(t, reconcilerOf(mgr).SetupWithManager(mgr))
	go func() { assert.NoError(t, mgr.Start(t.Context())) }()

	require.NoError(t, mgr.GetClient().Create(t.Context(), orders()))
	require.Eventually(t, func() bool {
		return mgr.GetClient().Get(t.Context(), client.ObjectKeyFromObject(orders()), &appsv1.StatefulSet{}) == nil
	}, 10*time.Second, 250*time.Millisecond)
}
