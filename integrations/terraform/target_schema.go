package main

import (
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

func text(about string) schema.StringAttribute {
	return schema.StringAttribute{Optional: true, Description: about, Validators: []validator.String{notEmpty{}}}
}

func number(about string) schema.Attribute {
	return schema.Int64Attribute{Optional: true, Description: about}
}

func flag(about string) schema.Attribute {
	return schema.BoolAttribute{Optional: true, Description: about}
}

func list(about string) schema.Attribute {
	return schema.ListAttribute{Optional: true, ElementType: types.StringType, Description: about}
}

// objects is a list whose items each name an object.
func objects(about string, fields map[string]schema.Attribute) schema.Attribute {
	fields["kind"] = schema.StringAttribute{Required: true, Description: "The kind, spelt in any way that kubectl takes."}
	fields["name"] = schema.StringAttribute{Required: true, Description: "The object's name."}
	fields["namespace"] = text("The object's namespace.")
	return schema.ListNestedAttribute{Optional: true, Description: about, NestedObject: schema.NestedAttributeObject{Attributes: fields}}
}

// targetAttributes is the schema of a target.
func targetAttributes() map[string]schema.Attribute {
	return map[string]schema.Attribute{
		"targets":         list("What must be ready, such as `release/web` or `deployment/api`."),
		"expectation":     text("An expectation, as JSON or YAML, in place of `targets`."),
		"namespace":       text("The namespace of whatever names none. The default is `default`."),
		"cluster_uid":     text("The uid that the cluster's `kube-system` namespace must have."),
		"rules":           text("Your own health rules, as the text of a file of them."),
		"helm_driver":     text("Where Helm keeps its records: `secret` or `configmap`."),
		"request_timeout": text("The bound on one request. The default is `5s`."),
		"allow":           list("Issues that are to be only warnings, such as `drift`."),
		"checks": objects("More objects that must be ready, and what else must be true of them.", map[string]schema.Attribute{
			"api_version":            text("The group and version, where the kind alone does not say."),
			"uid":                    text("The object's uid."),
			"artifact_identity":      text("An image of the pod template, or its digest."),
			"rollout_identity":       text("The pod template's annotation `rollproof/rollout-identity`."),
			"controller_revision":    text("The revision that a StatefulSet must run."),
			"condition":              text("A condition to wait for in place of health, such as `Available` or `Ready=False`."),
			"require":                text("A CEL expression that must be true on top of health."),
			"service_name":           text("A Service that must have a ready endpoint."),
			"min_generation":         number("The least `metadata.generation`."),
			"min_ready":              number("The least number of available pods."),
			"replicas":               number("The exact number of replicas that it must ask for."),
			"successful_completions": number("The least number of a Job's pods that must have succeeded."),
		}),
		"overrides": objects("Exceptions for single resources.", map[string]schema.Attribute{
			"timeout":         text("How long to wait for it, in place of the whole wait's timeout."),
			"skip":            flag("Do not wait for it."),
			"allow_suspended": flag("Let it pass while it is suspended."),
			"ignore_images":   flag("Let it run other images than its manifest's."),
		}),
	}
}
