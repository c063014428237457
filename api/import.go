package api

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/kubetick/kubetick/api/internal/defaults"
	"github.com/kubetick/kubetick/internal/object/pods"
	"github.com/kubetick/kubetick/store"
)

// Import stores an object of another cluster as it stands: with its UID, times,
// generation, addresses and status. It takes the place of any object of its name,
// so it is for a server on which no loop runs yet. Every UID that is to be imported
// or referred to goes to [store.Store.Reserve] first, and owners come before their dependents.
//
// The object gets its defaults, and is validated as far as the loops rely on it. Admission and quotas do not apply.
func (s *Server) Import(obj store.Object, o Options) (store.Entry, error) {
	version, obj, err := s.native(obj)
	if err != nil {
		return store.Entry{}, err
	}
	if err := version.normalize(obj, &o); err != nil {
		return store.Entry{}, err
	}
	kind, obj := version.Stored(), version.storable(obj, nil)
	if !kind.Namespaced {
		obj.SetNamespace("")
	}
	replaced, _ := s.store.Find(kind.Collection, obj.GetNamespace(), obj.GetName())
	s.completeMetadata(kind, obj)
	if err := s.completeImport(kind, obj, replaced); err != nil {
		return store.Entry{}, err
	}
	if errs := s.validateImport(kind, obj); len(errs) > 0 {
		return store.Entry{}, apierrors.NewInvalid(version.GroupKind(), obj.GetName(), distinct(errs))
	}
	if replaced.Ref != nil {
		change, _ := s.store.Delete(replaced.ID)
		s.committed(kind, change, &Options{BuiltIn: true})
	} else if err := s.checkCount(kind, obj, 1); err != nil {
		return store.Entry{}, err
	}
	change, err := s.store.Create(kind.Collection, obj, 0)
	if err != nil {
		return store.Entry{}, err
	}
	o.BuiltIn = len(obj.GetManagedFields()) == 0 // Either way the importer owns no field.
	s.committed(kind, change, &o)
	s.noteUnsimulated(kind, change.Entry)
	return change.Entry, nil
}

// completeMetadata fills in what a server always sets, and an editor may have removed.
func (s *Server) completeMetadata(kind *Kind, obj store.Object) {
	if obj.GetUID() == "" {
		obj.SetUID(s.store.NextUID())
		s.store.Reserve(obj.GetUID())
	}
	if obj.GetCreationTimestamp().Time.IsZero() {
		obj.SetCreationTimestamp(s.Stamp())
	}
	if kind.hasGeneration && obj.GetGeneration() < 1 {
		obj.SetGeneration(1)
	}
	if obj.GetDeletionTimestamp() == nil {
		obj.SetDeletionGracePeriodSeconds(nil)
	}
	obj.SetSelfLink("")
}

func (s *Server) completeImport(kind *Kind, obj store.Object, replaced store.Entry) error {
	if job, ok := obj.(*batchv1.Job); ok && job.Spec.Selector == nil {
		defaults.JobSelector(job)
	}
	kind.Default(obj)
	switch o := obj.(type) {
	case *corev1.Pod:
		completeImportedPod(o)
	case *corev1.Service:
		return s.keepAddresses(o, replaced)
	case *appsv1.DaemonSet:
		countTemplates(o, nil)
	case *apiextensionsv1.CustomResourceDefinition:
		s.prepareDefinition(o)
	case *batchv1.Job:
		if o.Spec.Template.Labels[batchv1.ControllerUidLabel] != string(o.UID) {
			o.Spec.ManualSelector = ptr.To(true) // Before 1.27 the generated labels were others.
		}
	case *corev1.Namespace:
		if o.DeletionTimestamp == nil {
			s.prepareNew(o)
		}
	}
	return nil
}

func completeImportedPod(pod *corev1.Pod) {
	if pod.Spec.Priority == nil {
		pod.Spec.Priority = new(int32)
	}
	if pod.Status.Phase == "" {
		pod.Status.Phase = corev1.PodPending
	}
	if pod.Status.QOSClass == "" {
		pod.Status.QOSClass = pods.QOSClass(&pod.Spec)
	}
	if pod.DeletionTimestamp != nil && ptr.Deref(pod.DeletionGracePeriodSeconds, -1) < 0 {
		pod.DeletionGracePeriodSeconds = pod.Spec.TerminationGracePeriodSeconds
	}
}

// keepAddresses lets a Service have addresses outside this server's ranges, but not another Service's.
func (s *Server) keepAddresses(service *corev1.Service, replaced store.Entry) error {
	if service.Spec.ClusterIP == "" {
		was, _ := replaced.Object.(*corev1.Service)
		return s.allocate(service, was)
	}
	var errs field.ErrorList
	check := func(p *pool, n uint64, path *field.Path, value any) {
		if holder, held := s.store.Get(p.holders.At(n)); held && holder.Ref != replaced.Ref {
			errs = append(errs, field.Invalid(path, value, "is already allocated to Service "+holder.Namespace+"/"+holder.Name))
		}
	}
	spec := field.NewPath("spec")
	check(&s.addresses.ips, ipNumber(service.Spec.ClusterIP), spec.Child("clusterIP"), service.Spec.ClusterIP)
	check(&s.addresses.ports, uint64(service.Spec.HealthCheckNodePort), spec.Child("healthCheckNodePort"), service.Spec.HealthCheckNodePort)
	for i, port := range service.Spec.Ports {
		check(&s.addresses.ports, uint64(port.NodePort), spec.Child("ports").Index(i).Child("nodePort"), port.NodePort)
	}
	if len(errs) > 0 {
		return apierrors.NewInvalid(Services.GroupKind(), service.Name, errs)
	}
	return nil
}

func (s *Server) validateImport(kind *Kind, obj store.Object) field.ErrorList {
	inert, errs := isInert(kind), validateMetadata(kind, obj, nil)
	if inert && obj.GetName() != "" {
		errs = slices.DeleteFunc(errs, func(err *field.Error) bool { return err.Field == namePath.String() })
	}
	if _, housed := s.store.Find(Namespaces.Collection, "", obj.GetNamespace()); kind.Namespaced && !housed {
		errs = append(errs, field.NotFound(metadataPath.Child("namespace"), obj.GetNamespace()))
	}
	if twin, taken := s.store.Get(s.store.IDOf(obj.GetUID())); taken && (twin.Collection != kind.Collection || twin.Namespace != obj.GetNamespace() || twin.Name != obj.GetName()) {
		errs = append(errs, field.Invalid(metadataPath.Child("uid"), obj.GetUID(), "is also that of "+twin.String()))
	}
	if reliedOn(kind) {
		errs = append(errs, kind.validation.Status(obj, obj)...)
	}
	return slices.Concat(errs, s.validateReliedOn(kind, obj), validateBehavior(obj))
}

// isInert reports whether no loop reads a kind. Its objects may follow older rules, or another server's own.
func isInert(kind *Kind) bool {
	return kind != StorageClasses && slices.Contains(inertGroups, kind.Group)
}

// reliedOn also leaves out custom resources, whose schema may be newer than they are, and Secrets, which may have been emptied.
func reliedOn(kind *Kind) bool { return !isInert(kind) && kind.custom == nil && kind != Secrets }

// validateReliedOn checks the body of an object that was first stored elsewhere.
func (s *Server) validateReliedOn(kind *Kind, obj store.Object) field.ErrorList {
	switch o := obj.(type) {
	case *apiextensionsv1.CustomResourceDefinition:
		return s.validateDefinition(o, nil)
	case *corev1.Pod:
		created := *o
		created.Spec.EphemeralContainers = nil // Only a new pod is forbidden them.
		obj = &created
	}
	if !reliedOn(kind) {
		return nil
	}
	return kind.validation.Object(obj, nil)
}
