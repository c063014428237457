package openapi

import (
	"reflect"
	"strings"
)

// jsonField is a field of a struct as JSON shows it.
type jsonField struct {
	reflect.StructField
	name, description string
	required          bool
}

// jsonFields lists a struct's fields, with those of an inline struct in its place.
func jsonFields(t reflect.Type) []jsonField {
	var fields []jsonField
	descriptions := docs(t)
	for i := range t.NumField() {
		f := t.Field(i)
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		switch {
		case name == "" && f.Anonymous && f.Type.Kind() == reflect.Struct:
			fields = append(fields, jsonFields(f.Type)...)
		case name != "" && name != "-":
			required := !strings.Contains(options, "omit") && !optionalByComment(t.Name()+"."+name)
			fields = append(fields, jsonField{f, name, descriptions[name], required})
		}
	}
	return fields
}

// docs maps a type's JSON field names to their descriptions, and "" to its own.
func docs(t reflect.Type) map[string]string {
	if documented, ok := reflect.New(t).Interface().(interface{ SwaggerDoc() map[string]string }); ok {
		return documented.SwaggerDoc()
	}
	return nil
}

// optionalByComment knows the fields that are optional although their tags lack omitempty.
func optionalByComment(field string) bool {
	switch field {
	case "AzureFilePersistentVolumeSource.secretNamespace", "CSINodeDriver.topologyKeys", "ClusterRole.rules",
		"ContainerImage.names", "CustomResourceDefinitionStatus.acceptedNames", "CustomResourceDefinitionStatus.conditions",
		"CustomResourceDefinitionStatus.storedVersions", "EndpointSlice.ports", "Event.reportingComponent",
		"Event.reportingInstance", "GRPCAction.service", "HorizontalPodAutoscalerStatus.currentMetrics",
		"IngressClassParametersReference.scope", "NetworkPolicySpec.podSelector", "NodeRuntimeHandler.name",
		"ProjectedVolumeSource.sources", "Role.rules", "StatefulSetOrdinals.start", "StatefulSetSpec.serviceName",
		"StatefulSetStatus.availableReplicas", "TypedLocalObjectReference.apiGroup", "TypedObjectReference.apiGroup":
		return true
	}
	return false
}
