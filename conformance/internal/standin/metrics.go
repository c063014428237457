package standin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/kubetick/kubetick/internal/object/behavior"
	"github.com/kubetick/kubetick/internal/object/pods"
)

const (
	metricsVersion = "metrics.k8s.io/v1beta1"
	// MetricsPath answers once the API server has found the stand-in for metrics-server.
	MetricsPath = "/apis/" + metricsVersion

	apiService = `{"apiVersion": "apiregistration.k8s.io/v1", "kind": "APIService", "metadata": {"name": "v1beta1.metrics.k8s.io"},
		"spec": {"group": "metrics.k8s.io", "version": "v1beta1", "groupPriorityMinimum": 100, "versionPriority": 100,
		"insecureSkipTLSVerify": true, "service": {"namespace": "kube-system", "name": "metrics", "port": %d}}}`
)

type podMetricsList struct {
	metav1.TypeMeta `json:",inline"`
	Items           []podMetrics `json:"items"`
}

type podMetrics struct {
	Metadata   metav1.ObjectMeta  `json:"metadata"`
	Timestamp  metav1.Time        `json:"timestamp"`
	Window     string             `json:"window"`
	Containers []containerMetrics `json:"containers"`
}

type containerMetrics struct {
	Name  string              `json:"name"`
	Usage corev1.ResourceList `json:"usage"`
}

func (s *StandIn) serveMetrics(ctx context.Context) error {
	reply := func(w http.ResponseWriter, body any) {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(body) // The client has gone.
	}
	routes := http.NewServeMux()
	routes.HandleFunc("GET "+MetricsPath, func(w http.ResponseWriter, _ *http.Request) {
		reply(w, metav1.APIResourceList{
			TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "APIResourceList"}, GroupVersion: metricsVersion,
			APIResources: []metav1.APIResource{{Name: "pods", Namespaced: true, Kind: "PodMetrics", Verbs: []string{"get", "list"}}},
		})
	})
	routes.HandleFunc("GET "+MetricsPath+"/namespaces/{namespace}/pods", func(w http.ResponseWriter, r *http.Request) {
		if selector, err := labels.Parse(r.FormValue("labelSelector")); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
		} else {
			reply(w, podMetricsList{metav1.TypeMeta{APIVersion: metricsVersion, Kind: "PodMetricsList"}, s.measure(r.PathValue("namespace"), selector)})
		}
	})
	s.caches.Apps().V1().Deployments().Informer()
	s.caches.Apps().V1().StatefulSets().Informer()
	s.metrics = httptest.NewUnstartedServer(routes)
	s.metrics.Config.ErrorLog = log.New(io.Discard, "", 0) // A stopping API server breaks off handshakes.
	s.metrics.StartTLS()
	_, err := s.client.CoreV1().Services(metav1.NamespaceSystem).Create(ctx, &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Name: "metrics"}, Spec: corev1.ServiceSpec{Type: corev1.ServiceTypeExternalName, ExternalName: "localhost"},
	}, metav1.CreateOptions{})
	return errors.Join(err, s.client.CoreV1().RESTClient().Post().AbsPath("/apis/apiregistration.k8s.io/v1/apiservices").
		SetHeader("Content-Type", "application/json").SetHeader("Accept", "application/json").
		Body(fmt.Appendf(nil, apiService, s.metrics.Listener.Addr().(*net.TCPAddr).Port)).Do(ctx).Error())
}

func millicores(obj metav1.Object) int64 {
	use, _ := behavior.Quantity(obj.GetAnnotations()[behavior.CPU])
	return use.MilliValue()
}

// measure gives each running pod its own use, and each ready one a share of its workload's load.
func (s *StandIn) measure(namespace string, selector labels.Selector) (items []podMetrics) {
	all, _ := s.caches.Core().V1().Pods().Lister().Pods(namespace).List(selector) // Listing a cache cannot fail.
	running := slices.DeleteFunc(all, func(pod *corev1.Pod) bool { return pod.Status.Phase != corev1.PodRunning })
	shares := map[*corev1.Pod]int64{}
	share := func(workload metav1.Object, own *metav1.LabelSelector) {
		members, _ := metav1.LabelSelectorAsSelector(own) // The server has validated it.
		serving := slices.DeleteFunc(slices.Clone(running), func(pod *corev1.Pod) bool { return !pods.Ready(pod) || !members.Matches(labels.Set(pod.Labels)) })
		for _, pod := range serving {
			shares[pod] += millicores(workload) / int64(len(serving))
		}
	}
	deployments, _ := s.caches.Apps().V1().Deployments().Lister().Deployments(namespace).List(labels.Everything())
	for _, d := range deployments {
		share(d, d.Spec.Selector)
	}
	sets, _ := s.caches.Apps().V1().StatefulSets().Lister().StatefulSets(namespace).List(labels.Everything())
	for _, set := range sets {
		share(set, set.Spec.Selector)
	}
	for _, pod := range running {
		use := corev1.ResourceList{corev1.ResourceCPU: *resource.NewMilliQuantity(millicores(pod)+shares[pod], resource.DecimalSI)}
		items = append(items, podMetrics{
			Metadata: metav1.ObjectMeta{Namespace: namespace, Name: pod.Name}, Timestamp: metav1.Now(), Window: "1s",
			Containers: []containerMetrics{{pod.Spec.Containers[0].Name, use}},
		})
	}
	return items
}
