package picture_test

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubetick/kubetick"
	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/frontend/picture"
	"github.com/kubetick/kubetick/internal/locking/access"
	"github.com/kubetick/kubetick/internal/testing/simtest"
	"github.com/kubetick/kubetick/journal"
)

const (
	planted = "hunter2-planted"
	leaky   = "env: [{name: PASSWORD, value: " + planted + "}], command: [serve, --password=" + planted + "]"
	secret  = "{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {password: " + planted + "}}"
)

func TestObjectsValuesStayOut(t *testing.T) {
	s := simtest.New(t)
	s.Load(secret, simtest.Workload{Name: "before", Container: leaky, Annotations: "note: " + planted}.YAML())
	r := picture.Record(s.Cluster)
	s.Load(strings.Replace(secret, "name: db", "name: other", 1), simtest.Workload{Name: "after", Container: leaky}.YAML())
	s.Do(s.Annotate("deployment/after", "kubernetes.io/change-cause=set env PASSWORD="+planted))
	s.Do(s.Annotate("node/node-1", "note="+planted))
	s.Pass(60)
	page := written(t, pageOf(r))
	assert.Contains(t, page, "deployment/before")
	assert.Contains(t, page, "Created secret ")
	assert.NotContains(t, page, planted)
	assert.NotContains(t, page, base64.StdEncoding.EncodeToString([]byte(planted)))
}

func withUnfinished(t *testing.T, s *simtest.Sim, r *picture.Recording) picture.Page {
	return picture.Page{Variants: []picture.Variant{{Recording: r, Unfinished: unfinished(t, s)}}}
}

func TestWhatIsUnfinishedQuotesNoValue(t *testing.T) {
	page := pageOf(picture.Record(simtest.New(t).Cluster))
	page.Variants[0].Unfinished = []string{
		"database/main: Ready=False: LoginFailed: " + planted + " was refused [NotReady]",
		`  pod/web: not evicted: admission webhook "policy" denied the request: ` + planted + " [Draining]",
	}
	assert.Equal(t, "database/main: Ready=False: [details left out] [NotReady] | pod/web: not evicted: [details left out] [Draining]", browse(t, page).text("#unfinished li"))
	assert.NotContains(t, written(t, page), planted)
}

func admit(t *testing.T, s *simtest.Sim, a api.Admission) {
	require.NoError(t, s.AddAdmission(func(*kubetick.Cluster) api.Admission { return a }))
}

func TestRefusalsDoNotQuoteValues(t *testing.T) {
	for name, c := range map[string]struct {
		arrange func(*testing.T, *simtest.Sim)
		shown   []string
	}{
		"a webhook": {func(t *testing.T, s *simtest.Sim) {
			admit(t, s, api.Admission{Name: "policy", Kind: api.Pods, Validate: func(obj, _ kubetick.Object, _ api.Options) error {
				return fmt.Errorf(`pods "x" is forbidden: exceeded quota: %s`, obj.(*corev1.Pod).Spec.Containers[0].Env[0].Value)
			}})
		}, []string{`admission webhook \"policy\" denied the request [details left out]`}},
		"validation": {func(t *testing.T, s *simtest.Sim) {
			admit(t, s, api.Admission{Name: "injector", Kind: api.Pods, Mutate: func(obj, _ kubetick.Object, _ api.Options) (kubetick.Object, error) {
				obj.(*corev1.Pod).Spec.Containers[0].Env[0].Name = "PASSWORD=" + planted
				return obj, nil
			}})
		}, []string{"is invalid: spec.containers[0].env[0].name: Invalid value [details left out]"}},
		"a loop's error": {func(t *testing.T, s *simtest.Sim) {
			require.NoError(t, s.AddLoop("login", func(*kubetick.Cluster) kubetick.Loop {
				return kubetick.Loop{For: "secrets", Reconcile: func(kubetick.Key) (time.Duration, error) { return 0, errors.New(planted + " was refused") }}
			}))
		}, []string{"Failed to reconcile ", ": [details left out]"}},
		"a reason of the user's, named like a plain one": {func(t *testing.T, s *simtest.Sim) {
			require.NoError(t, access.Write(s, func(server *api.Server) error {
				node, _ := server.Store().Find(api.Nodes.Collection, "", "node-1")
				server.Record(node.Ref, api.Options{Note: (&journal.Reason{Name: "Started", Message: "Rotated {0} keys to {text}.", Why: "{name}{text}"}).Text(planted, 7)})
				return nil
			}))
		}, []string{"Rotated 7 keys to [details left out]"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := simtest.New(t)
			r := picture.Record(s.Cluster)
			c.arrange(t, s)
			s.Load(secret, simtest.Workload{Name: "web", Container: leaky}.YAML(), simtest.Workload{Kind: "StatefulSet", Name: "db", Container: leaky}.YAML())
			s.Pass(5)
			require.Contains(t, fmt.Sprint(s.Journal()), planted, "the journal quotes the value")
			page := written(t, withUnfinished(t, s, r))
			assert.False(t, strings.Contains(page, planted), "the page quotes the value")
			for _, words := range c.shown {
				assert.True(t, strings.Contains(page, words), "the page lacks %s", words)
			}
		})
	}
}

func TestOrdinaryTroubleIsToldInFull(t *testing.T) {
	s := simtest.New(t)
	r := picture.Record(s.Cluster)
	s.Load("{apiVersion: v1, kind: ResourceQuota, metadata: {name: small}, spec: {hard: {pods: 5}}}",
		"{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: all}, spec: {minAvailable: 1, selector: {matchLabels: {app: guarded}}}}",
		simtest.Workload{Name: "guarded"}.YAML(),
		simtest.Workload{Name: "anonymous", Pod: "serviceAccountName: nobody"}.YAML(),
		simtest.Workload{Name: "huge", Container: "resources: {requests: {cpu: 99}}"}.YAML(),
		simtest.Workload{Name: "crashing", Annotations: `kubetick.io/run-for: 1s, kubetick.io/exit-code: "1"`}.YAML(),
		simtest.Workload{Name: "keyless", Container: "envFrom: [{secretRef: {name: absent}}]"}.YAML(),
		simtest.Workload{Kind: "Job", Name: "doomed", Spec: "backoffLimit: 0", Pod: "restartPolicy: Never", Annotations: `kubetick.io/exit-code: "1"`}.YAML())
	s.Pass(30)
	s.Load(simtest.Workload{Kind: "StatefulSet", Name: "many", Spec: "replicas: 9"}.YAML())
	s.Pass(30)
	s.Do(s.Drain(s.Pods("app=guarded")[0].Spec.NodeName))
	s.Do(s.FailNodes("node-3"))
	s.Pass(600)
	page := written(t, withUnfinished(t, s, r))
	for _, words := range []string{
		"exceeded quota: small, requested: pods=1", `serviceaccount \"nobody\" not found`, "3 Insufficient cpu", `secret \"absent\" not found`,
		"The disruption budget all needs 1 healthy pods and has 1 currently", "Job has reached the specified backoff limit",
	} {
		assert.True(t, strings.Contains(page, words), "the page lacks %s", words)
	}
	assert.Zero(t, strings.Count(page, "[details left out]"))
}
