include $(sort $(wildcard integrations/*/targets.mk))
