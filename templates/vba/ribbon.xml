<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<customUI xmlns="http://schemas.microsoft.com/office/2006/01/customui">
  <ribbon>
    <tabs>
      <tab id="SheetPair" label="SheetPair">
        {%- for label, buttons in groups.items() %}
        <group id="SheetPair{{ label }}" label="{{ label }}">
          {%- for button in buttons if not button.is_rare %}
          <button id="SheetPair_{{ button.action }}" tag="{{ button.action }}" label="{{ button.label }}"
                  screentip="{{ button.tip }}" imageMso="{{ button.icon }}"
                  size="{{ 'large' if button.action in large else 'normal' }}" onAction="SheetPairRibbon"/>
          {%- endfor %}
          {%- for button in buttons if button.is_rare %}
          {%- if loop.first %}
          <menu id="SheetPair{{ label }}Other" label="Other" imageMso="ControlsGallery">
          {%- endif %}
            <button id="SheetPair_{{ button.action }}" tag="{{ button.action }}" label="{{ button.label }}"
                    screentip="{{ button.tip }}" imageMso="{{ button.icon }}" onAction="SheetPairRibbon"/>
          {%- if loop.last %}
          </menu>
          {%- endif %}
          {%- endfor %}
        </group>
        {%- endfor %}
      </tab>
    </tabs>
  </ribbon>
</customUI>
