package kubeclient

import (
	"cmp"
	"encoding/json"
	"net/http"
	goruntime "runtime"
	"slices"
	"strings"

	discoveryv2 "k8s.io/api/apidiscovery/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"

	"github.com/kubetick/kubetick/api"
	"github.com/kubetick/kubetick/internal/locking/access"
)

const mediaAggregated = mediaJSON + ";g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList"

// describe serves the paths at which the server speaks of itself.
func (c *call) describe(path []string) error {
	var kinds []*api.Kind
	if err := access.Read(c.cluster, func(s *api.Server) error {
		kinds = s.Kinds()
		return nil
	}); err != nil {
		return err
	}
	switch first, alone := path[0], len(path) == 1; {
	case first == "api" || first == "apis":
		return c.discover(groupsOf(kinds), path)
	case first == "openapi" && !alone:
		return c.openAPI(kinds, path[1], strings.Join(path[2:], "/"))
	case alone && (first == "healthz" || first == "livez" || first == "readyz"):
		c.sendBytes(http.StatusOK, "text/plain; charset=utf-8", []byte("ok"))
		return nil
	case alone && first == "version":
		return c.sendJSON(mediaJSON, version.Info{
			Major: "1", Minor: "34", GitVersion: "v1.34.3+kubetick", GitTreeState: "clean",
			GoVersion: goruntime.Version(), Compiler: goruntime.Compiler, Platform: goruntime.GOOS + "/" + goruntime.GOARCH,
		})
	case alone && first == "":
		return c.sendJSON(mediaJSON, metav1.RootPaths{Paths: []string{"/api", "/apis", "/healthz", "/livez", "/openapi/v2", "/openapi/v3", "/readyz", "/version"}})
	default:
		return noSuchPath()
	}
}

func (c *call) sendJSON(media string, value any) error {
	data, err := json.Marshal(value)
	if err == nil {
		c.sendBytes(http.StatusOK, media, data)
	}
	return err
}

// groups is all of discovery, in its aggregated form. The core group comes first.
type groups []discoveryv2.APIGroupDiscovery

func groupsOf(kinds []*api.Kind) (all groups) {
	for _, kind := range kinds {
		verbs := []string{"create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"}
		if kind == api.Namespaces {
			verbs = slices.Delete(verbs, 2, 3)
		}
		resource := all.add(kind.GroupVersionKind, kind.Resource, kind.Namespaced, verbs)
		resource.SingularResource, resource.ShortNames, resource.Categories = kind.Singular, kind.ShortNames, kind.Categories
		for _, sub := range subresourcesOf(kind) {
			resource.Subresources = append(resource.Subresources, discoveryv2.APISubresourceDiscovery{Subresource: sub.name, ResponseKind: (*metav1.GroupVersionKind)(&sub.gvk), Verbs: sub.verbs})
		}
	}
	for _, v := range virtualResources() {
		if resource := all.add(v.gvk, v.resource, v.namespaced, v.verbs); slices.Contains(v.verbs, "create") {
			resource.SingularResource = strings.ToLower(v.gvk.Kind)
		}
	}
	for _, group := range all {
		slices.SortFunc(group.Versions, func(a, b discoveryv2.APIVersionDiscovery) int {
			return version.CompareKubeAwareVersionStrings(b.Version, a.Version)
		})
		for _, v := range group.Versions {
			slices.SortFunc(v.Resources, func(a, b discoveryv2.APIResourceDiscovery) int { return cmp.Compare(a.Resource, b.Resource) })
		}
	}
	return all
}

func (g groups) index(name string) int {
	return slices.IndexFunc(g, func(group discoveryv2.APIGroupDiscovery) bool { return group.Name == name })
}

func versionIndex(group *discoveryv2.APIGroupDiscovery, name string) int {
	return slices.IndexFunc(group.Versions, func(v discoveryv2.APIVersionDiscovery) bool { return v.Version == name })
}

func (g *groups) add(gvk schema.GroupVersionKind, plural string, namespaced bool, verbs []string) *discoveryv2.APIResourceDiscovery {
	if g.index(gvk.Group) < 0 {
		*g = append(*g, discoveryv2.APIGroupDiscovery{ObjectMeta: metav1.ObjectMeta{Name: gvk.Group}})
	}
	group := &(*g)[g.index(gvk.Group)]
	if versionIndex(group, gvk.Version) < 0 {
		group.Versions = append(group.Versions, discoveryv2.APIVersionDiscovery{Version: gvk.Version, Freshness: discoveryv2.DiscoveryFreshnessCurrent})
	}
	scope, v := discoveryv2.ScopeCluster, &group.Versions[versionIndex(group, gvk.Version)]
	if namespaced {
		scope = discoveryv2.ScopeNamespace
	}
	v.Resources = append(v.Resources, discoveryv2.APIResourceDiscovery{Resource: plural, ResponseKind: (*metav1.GroupVersionKind)(&gvk), Scope: scope, Verbs: verbs})
	return &v.Resources[len(v.Resources)-1]
}

// discover serves /api, /api/VERSION, /apis, /apis/GROUP and /apis/GROUP/VERSION.
func (c *call) discover(all groups, path []string) error {
	core := path[0] == "api"
	if core {
		all = all[:1]
	} else {
		all = all[1:]
	}
	if len(path) == 1 {
		return c.discoverGroups(all, core)
	}
	if path = path[1:]; core {
		path = []string{"", path[0]}
	}
	at := all.index(path[0])
	switch {
	case at >= 0 && len(path) == 1:
		group := legacyGroup(&all[at])
		group.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "APIGroup"}
		return c.sendJSON(mediaJSON, group)
	case at >= 0 && versionIndex(&all[at], path[1]) >= 0:
		return c.sendJSON(mediaJSON, legacyResources(path[0], &all[at].Versions[versionIndex(&all[at], path[1])]))
	default:
		return noSuchPath()
	}
}

func (c *call) discoverGroups(all groups, core bool) error {
	c.w.Header().Set("Vary", "Accept")
	for clause := range strings.SplitSeq(c.r.Header.Get("Accept"), ",") {
		if parameter(clause, "as") == "APIGroupDiscoveryList" && parameter(clause, "v") == "v2" {
			return c.sendJSON(mediaAggregated, discoveryv2.APIGroupDiscoveryList{TypeMeta: metav1.TypeMeta{APIVersion: "apidiscovery.k8s.io/v2", Kind: "APIGroupDiscoveryList"}, Items: all})
		}
	}
	if core {
		return c.sendJSON(mediaJSON, metav1.APIVersions{TypeMeta: metav1.TypeMeta{Kind: "APIVersions"}, Versions: []string{"v1"}})
	}
	reply := metav1.APIGroupList{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "APIGroupList"}}
	for i := range all {
		reply.Groups = append(reply.Groups, legacyGroup(&all[i]))
	}
	return c.sendJSON(mediaJSON, reply)
}

func legacyGroup(from *discoveryv2.APIGroupDiscovery) metav1.APIGroup {
	group := metav1.APIGroup{Name: from.Name}
	for _, v := range from.Versions {
		group.Versions = append(group.Versions, metav1.GroupVersionForDiscovery{GroupVersion: from.Name + "/" + v.Version, Version: v.Version})
	}
	group.PreferredVersion = group.Versions[0]
	return group
}

func legacyResources(group string, from *discoveryv2.APIVersionDiscovery) metav1.APIResourceList {
	gv := schema.GroupVersion{Group: group, Version: from.Version}
	reply := metav1.APIResourceList{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "APIResourceList"}, GroupVersion: gv.String()}
	for _, r := range from.Resources {
		namespaced := r.Scope == discoveryv2.ScopeNamespace
		reply.APIResources = append(reply.APIResources, metav1.APIResource{
			Name: r.Resource, SingularName: r.SingularResource, Namespaced: namespaced, Kind: r.ResponseKind.Kind, Verbs: r.Verbs, ShortNames: r.ShortNames, Categories: r.Categories,
		})
		for _, sub := range r.Subresources {
			resource := metav1.APIResource{Name: r.Resource + "/" + sub.Subresource, Namespaced: namespaced, Kind: sub.ResponseKind.Kind, Verbs: sub.Verbs}
			if sub.ResponseKind.Group != gv.Group || sub.ResponseKind.Version != gv.Version {
				resource.Group, resource.Version = sub.ResponseKind.Group, sub.ResponseKind.Version
			}
			reply.APIResources = append(reply.APIResources, resource)
		}
	}
	return reply
}
