<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<customUI xmlns="http://schemas.microsoft.com/office/2006/01/customui">
  <ribbon>
    <tabs>
      <tab id="SheetPair" label="SheetPair">
        {%- for label, buttons in groups.items() %}
        <group id="SheetPair{{ label }}" label="{{ label }}">
          {%- for button in buttons %}
          <button id="SheetPair_{{ button.action }}" tag="{{ button.action }}" label="{{ button.label }}"
                  screentip="{{ button.tip }}" imageMso="{{ button.icon }}" size="large"
                  onAction="SheetPairRibbon"/>
          {%- endfor %}
        </group>
        {%- endfor %}
      </tab>
    </tabs>
  </ribbon>
</customUI>
